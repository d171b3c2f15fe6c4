// Running the chosen searches, each in a worker, and handing them to the player as they finish.
import { written } from "../../explain/templates/boards.js";
import { byId } from "../../explain/templates/dom.js";
import { showReplay } from "../../explain/templates/player.js";
import { Engine, reasonOf } from "./engine.js";

/** Until then the page waits for all lanes, so that quick searches appear together. */
const WAIT_FOR_ALL_MS = 1500;
const OWN_NAME = "astar:yours:plain";

const racers = Array.from({ length: Math.min(Math.max(navigator.hardwareConcurrency, 2), 4) }, () => new Engine());
/** @type {AbortController | undefined} */
let latestRace;

/** @type {(replay: Replay) => Ends} */
export const endsOf = ({ start, goal, cols }) => ({ start: written(start, cols), goal: written(goal, cols) });

/** @type {(name: string, ending: string) => Lane} */
const laneWithout = (name, ending) => ({ name, ending, is_stopped: true, path: null, expanded: 0, generated: 0, stored: 0, table_bytes: 0, rules: [], frames: [] });

/** @type {(text: string) => void} */
function showProgress(text) {
  byId("progress", HTMLElement).textContent = text;
  byId("stop", HTMLElement).hidden = !text;
}

/** Gives up the searches under way, and dims what is shown until the next race. */
export function abandonRace() {
  latestRace?.abort();
  latestRace = undefined;
  showProgress("");
  document.body.ariaBusy = "true";
  document.body.classList.add("stale");
}

/** @type {(replay: Replay, solvers: string[], entrant: Entrant | undefined, nodes: number, step: number) => Promise<void>} */
export async function race(replay, solvers, entrant, nodes, step) {
  abandonRace();
  const control = (latestRace = new AbortController());
  const names = entrant ? [OWN_NAME, ...solvers] : solvers;
  const lanes = names.map((name) => laneWithout(name, "is still searching…"));
  const common = { ends: endsOf(replay), nodes, lanes: lanes.length };
  let [begun, finished, isShown] = [0, 0, false];

  const show = () => {
    if (latestRace !== control) return;
    // A link's step may lie in a search that comes later, so it is gone back to at the end.
    showReplay({ ...replay, lanes }, !isShown || (step && finished === lanes.length) ? step : undefined);
    document.body.classList.remove("stale");
    isShown = true;
  };
  /** @type {(task?: string, share?: number) => void} */
  const onProgress = (task, share = 0) => {
    if (latestRace === control) showProgress(`Searching: ${finished} of ${lanes.length} done${task ? `. ${task}: ${Math.floor(100 * share)}%` : ""}`);
  };
  /** @type {(engine: Engine, place: number) => Promise<Lane>} */
  const search = (engine, place) =>
    entrant && place === 0
      ? engine.ask("race", { ...common, is_admissible: entrant.provenFor === common.ends.goal }, { signal: control.signal, code: entrant.code })
      : engine.ask("search", { ...common, solver: names[place] }, { signal: control.signal, onProgress });
  /** @type {(engine: Engine) => Promise<void>} */
  const work = async (engine) => {
    while (begun < lanes.length) {
      const place = begun++;
      const failed = (/** @type {unknown} */ error) => laneWithout(names[place], control.signal.aborted ? "was stopped" : `failed. ${reasonOf(error)}`);
      lanes[place] = await search(engine, place).catch(failed);
      finished++;
      onProgress();
      if (isShown && finished < lanes.length && !control.signal.aborted) show();
    }
  };

  onProgress();
  const timer = setTimeout(show, WAIT_FOR_ALL_MS);
  await Promise.all(racers.map(work));
  clearTimeout(timer);
  if (latestRace !== control) return;
  show();
  showProgress("");
  document.body.ariaBusy = "false";
}

byId("stop", HTMLElement).addEventListener("click", () => latestRace?.abort());
