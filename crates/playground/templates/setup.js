// The bar in which the puzzle is set: its board, shape and goal, the shuffle and the examples.
import { byId } from "../../explain/templates/dom.js";
import { desk } from "./engine.js";

const [boardField, goalMenu, goalField] = [byId("board", HTMLTextAreaElement), byId("goal", HTMLSelectElement), byId("goal-board", HTMLInputElement)];
const [rowsField, colsField, examples] = [byId("rows", HTMLInputElement), byId("cols", HTMLInputElement), byId("examples", HTMLSelectElement)];
const OWN_GOAL = "board";

const chosenSize = () => `${rowsField.value}x${colsField.value}`;
const chosenGoal = () => (goalMenu.value === OWN_GOAL ? goalField.value : goalMenu.value);

/** @type {(kind: ShuffleKind, goal?: string) => Promise<Setting>} */
const shuffled = (kind, goal = chosenGoal()) => desk.ask("shuffle", { size: chosenSize(), goal, kind, seed: crypto.getRandomValues(new Uint32Array(1))[0] });

/** @type {(board: string) => Promise<Setting>} */
const fixed = (board) => desk.ask("read", { board, goal: "last" });

/** @type {Record<string, () => Promise<Setting>>} */
const EXAMPLES = {
  "5 random moves from the goal": () => shuffled({ walk: 5 }),
  "10 random moves from the goal": () => shuffled({ walk: 10 }),
  "20 random moves from the goal": () => shuffled({ walk: 20 }),
  "An unsolvable board": () => shuffled("unsolvable"),
  "The hardest 2x3": () => fixed("4 5 0/1 2 3"),
  "The hardest 3x3": () => fixed("8 6 7/2 5 4/3 0 1"),
  "The 14-15 puzzle": () => fixed("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"),
};

/** @type {(board: string) => void} */
export function showBoardText(board) {
  boardField.value = board;
}

/** @type {(setting: Setting) => void} */
export function showSetting({ replay, goal }) {
  rowsField.value = String(replay.start.length / replay.cols);
  colsField.value = String(replay.cols);
  const isNamed = [...goalMenu.options].some(({ value }) => value === goal);
  goalMenu.value = isNamed ? goal : OWN_GOAL;
  goalField.hidden = isNamed;
  goalField.value = isNamed ? "" : goal;
}

/** `onSetting` hears of each puzzle that the user asks for, which may turn out to be an error.
 * @type {(onSetting: (setting: Promise<Setting>) => void) => void} */
export function watchSetup(onSetting) {
  const read = () => onSetting(desk.ask("read", { board: boardField.value, goal: chosenGoal(), size: chosenSize() }));
  for (const field of /** @type {HTMLElement[]} */ ([boardField, goalField, rowsField, colsField])) {
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      // Leaving the field gives the keys back to the player, and makes a new shape count.
      field.blur();
      if (field === boardField || field === goalField) read();
    });
  }
  boardField.addEventListener("input", (event) => event instanceof InputEvent && event.inputType === "insertFromPaste" && read());
  byId("run", HTMLElement).addEventListener("click", read);
  byId("shuffle", HTMLElement).addEventListener("click", () => onSetting(shuffled("solvable")));
  // A goal that is a board fits only its own shape.
  for (const field of [rowsField, colsField]) field.addEventListener("change", () => onSetting(shuffled("solvable", goalMenu.value === OWN_GOAL ? "last" : goalMenu.value)));
  goalMenu.addEventListener("change", () => {
    goalField.hidden = goalMenu.value !== OWN_GOAL;
    if (goalField.hidden) read();
    else goalField.focus();
  });
  examples.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
  examples.addEventListener("change", () => {
    onSetting(EXAMPLES[examples.value]());
    examples.selectedIndex = 0;
  });
}

const toggles = [...document.querySelectorAll("button[aria-controls]")];
for (const pressed of toggles) {
  pressed.addEventListener("click", () => {
    for (const toggle of toggles) {
      const panel = byId(toggle.getAttribute("aria-controls") ?? "", HTMLElement);
      panel.hidden = toggle !== pressed || !panel.hidden;
      toggle.ariaExpanded = String(!panel.hidden);
    }
  });
}
