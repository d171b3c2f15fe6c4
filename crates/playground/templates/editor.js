// The panel in which the user writes a heuristic. Its code runs only on a click, and only in a worker.
import { byId, html } from "../../explain/templates/dom.js";
import { auditReport } from "./audit.js";
import { Engine, reasonOf } from "./engine.js";

const DRAFT_KEY = "tilelab-heuristic";

/** @type {(condition: string, cost: string) => string} */
const sumOverCells = (condition, cost) => `function h(tiles, goal, cols) {
  let sum = 0;
  tiles.forEach((tile, cell) => {
    const home = goal.indexOf(tile);
    const down = Math.abs(Math.floor(cell / cols) - Math.floor(home / cols));
    const across = Math.abs(cell % cols - home % cols);
    ${condition}sum += ${cost};
  });
  return sum;
}`;

/** @type {Record<string, string>} */
const STARTERS = {
  "Misplaced tiles": "function h(tiles, goal, cols) {\n  return tiles.filter((tile, cell) => tile !== 0 && tile !== goal[cell]).length;\n}",
  "Manhattan distance": sumOverCells("if (tile !== 0) ", "down + across"),
  "Straight-line distance": sumOverCells("if (tile !== 0) ", "Math.hypot(down, across)"),
  "Manhattan, with the blank": sumOverCells("", "down + across"),
};

/** A browser may refuse a page any storage, which only costs the draft.
 * @type {(use: (storage: Storage) => string | null | void) => string | null | void} */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/**
 * Returns the function to call when the goal has changed.
 * @param {() => string} presentGoal
 * @param {(entrant: Entrant | undefined) => void} onEntrant
 * @param {(board: string) => void} tryBoard
 * @returns {() => void}
 */
export function heuristicEditor(presentGoal, onEntrant, tryBoard) {
  const [field, starters, report] = [byId("code", HTMLTextAreaElement), byId("starters", HTMLSelectElement), byId("audit", HTMLElement)];
  const [withdraw, auditor] = [byId("withdraw", HTMLButtonElement), new Engine()];
  /** @type {AbortController | undefined} */
  let latestAudit;
  let auditedGoal = "";

  /** @type {(text: string, kind?: string) => void} */
  const say = (text, kind = "") => report.replaceChildren(html("p", kind, text));

  /** @type {(entrant: Entrant | undefined) => void} */
  const enter = (entrant) => {
    withdraw.disabled = !entrant;
    onEntrant(entrant);
  };

  const auditAndRace = async () => {
    latestAudit?.abort();
    const { signal } = (latestAudit = new AbortController());
    const [code, goal] = [field.value, presentGoal()];
    /** @type {(task: string, share: number) => void} */
    const onProgress = (task, share) => say(`${task}: ${Math.floor(100 * share)}%`);
    say("Auditing…");
    withdraw.disabled = false;
    try {
      const audit = await auditor.ask("audit", { goal }, { signal, code, onProgress });
      report.replaceChildren(...auditReport(audit, tryBoard));
      auditedGoal = goal;
      enter({ code, provenFor: audit.exhaustive && audit.admissible ? goal : null });
    } catch (error) {
      if (signal.aborted) return;
      say(reasonOf(error), "bad");
      enter(undefined);
    }
  };

  field.value = withStorage((storage) => storage.getItem(DRAFT_KEY)) ?? Object.values(STARTERS)[0];
  field.addEventListener("input", () => withStorage((storage) => storage.setItem(DRAFT_KEY, field.value)));
  field.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && auditAndRace());
  starters.append(...Object.keys(STARTERS).map((name) => new Option(name)));
  starters.addEventListener("change", () => {
    field.value = STARTERS[starters.value];
    starters.selectedIndex = 0;
  });
  byId("enter", HTMLElement).addEventListener("click", auditAndRace);
  withdraw.addEventListener("click", () => {
    latestAudit?.abort();
    say("Your heuristic is out of the race.");
    enter(undefined);
  });
  return () => {
    if (!auditedGoal || auditedGoal === presentGoal()) return;
    auditedGoal = "";
    say("The goal has changed since the audit. Audit again to test your heuristic toward this one.");
  };
}
