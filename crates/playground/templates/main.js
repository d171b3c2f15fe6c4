// What the playground shows, and how each of its parts changes that.
import { byId, bytes } from "../../explain/templates/dom.js";
import { currentStep, playback } from "../../explain/templates/player.js";
import { heuristicEditor } from "./editor.js";
import { desk, reasonOf } from "./engine.js";
import { startGame } from "./game.js";
import { readLink, writeLink } from "./link.js";
import { solverPicker } from "./picker.js";
import { abandonRace, endsOf, race } from "./race.js";
import { showBoardText, showSetting, watchSetup } from "./setup.js";

const FIRST_BOARD = "0 3 2/5 4 1";
/** The same search as the user's heuristic gets, so that the race is fair. */
const RIVALS = ["astar:misplaced:plain", "astar:manhattan:plain"];
/** The searches wait for a pause in play, and the address for a pause in playback. */
const PAUSE_MS = 400;

const limitMenu = byId("limit", HTMLSelectElement);

/** @type {(text: string, isError?: boolean) => void} */
function announce(text, isError = false) {
  Object.assign(byId("message", HTMLElement), { textContent: text, className: isError ? "bad" : "" });
}

/** @type {(catalog: Catalog, setting: Setting) => Promise<void>} */
async function runPlayground(catalog, setting) {
  let solvers = catalog.classic;
  /** @type {Entrant | undefined} */
  let entrant;
  let [slideTimer, linkTimer] = [0, 0];

  const saveLink = (step = currentStep()) => {
    clearTimeout(linkTimer);
    writeLink({ board: setting.board, goal: setting.goal, solvers, nodes: Number(limitMenu.value), step });
  };

  const rerun = (step = 0) => {
    showSolvers(solvers);
    saveLink(step);
    race(setting.replay, solvers, entrant, Number(limitMenu.value), step);
  };

  /** @type {(board: string) => void} */
  const onSlide = (board) => {
    showBoardText(board);
    announce("");
    abandonRace();
    clearTimeout(slideTimer);
    const timer = (slideTimer = setTimeout(async () => {
      const slid = await desk.ask("read", { board, goal: setting.goal });
      if (timer !== slideTimer) return;
      setting = slid;
      rerun();
    }, PAUSE_MS));
  };

  /** @type {(chosen: Setting, step?: number) => void} */
  const adopt = (chosen, step = 0) => {
    clearTimeout(slideTimer);
    [setting, slideTimer] = [chosen, 0];
    showBoardText(setting.board);
    showSetting(setting);
    announce(setting.notes.join(" ") || (setting.replay.proof ? "This board is unsolvable." : "Press Play to race the searches, or slide a tile."));
    startGame(setting.replay, onSlide);
    onNewGoal();
    rerun(step);
  };

  /** @type {(wanted: Promise<Setting>) => Promise<void>} */
  const tryToAdopt = (wanted) => wanted.then(adopt, (error) => announce(reasonOf(error), true));

  const followLink = async () => {
    clearTimeout(linkTimer);
    const { board = FIRST_BOARD, goal = "last", solvers: names = catalog.classic, nodes, step } = readLink();
    try {
      const [linked, fullNames] = await Promise.all([desk.ask("read", { board, goal }), desk.ask("names", { names })]);
      // Only the menu's limits are taken, so that a link cannot ask for more.
      const limit = [...limitMenu.options].find((option) => (nodes === undefined ? option.defaultSelected : Number(option.value) >= nodes));
      limitMenu.selectedIndex = limit?.index ?? limitMenu.length - 1;
      solvers = fullNames;
      adopt(linked, step);
    } catch (error) {
      adopt(setting);
      announce(`The link could not be followed: ${reasonOf(error)}`, true);
    }
  };

  const showSolvers = solverPicker(catalog, (names) => {
    solvers = names;
    rerun();
  });
  const onNewGoal = heuristicEditor(
    () => endsOf(setting.replay).goal,
    (entered) => {
      if (!entered && !entrant) return;
      if (entered && String(solvers) === String(catalog.classic)) solvers = RIVALS;
      entrant = entered;
      rerun();
    },
    (board) => tryToAdopt(desk.ask("read", { board, goal: setting.goal })),
  );
  watchSetup(tryToAdopt);
  limitMenu.addEventListener("change", () => rerun());
  addEventListener("hashchange", followLink);
  playback.addEventListener("step", () => {
    clearTimeout(linkTimer);
    linkTimer = setTimeout(saveLink, PAUSE_MS);
  });
  byId("copy", HTMLElement).addEventListener("click", async () => {
    saveLink();
    try {
      await navigator.clipboard.writeText(location.href);
      announce(`The link is copied.${entrant ? " It leaves out your heuristic, since links never hold code." : ""}`);
    } catch {
      announce("The link is in the address bar.");
    }
  });
  byId("other-limits", HTMLElement).textContent = `boards generated, ${catalog.seconds}\u00a0s or\u00a0${bytes(catalog.bytes)}`;
  await followLink();
}

Promise.all([desk.ask("catalog", {}), desk.ask("read", { board: FIRST_BOARD, goal: "last" })]).then(
  ([catalog, setting]) => runPlayground(catalog, setting),
  (error) => announce(`This browser cannot run the solvers: ${reasonOf(error)}`, true),
);
