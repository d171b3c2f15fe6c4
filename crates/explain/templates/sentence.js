// One step of a search, in words and in small boards.
import { miniBoard, written } from "./boards.js";
import { html } from "./dom.js";

const FATES = { new: "new", seen: "seen before", cut: "cut off", start: "taken", goal: "taken" };

/** @type {(met: RecordedNode) => string} */
const costs = ([, g, h]) => (h === null ? `g = ${g}` : `g = ${g}, h = ${h}, f = ${g + h}`);

/** @type {(children: RecordedNode[]) => string} */
function tally(children) {
  const parts = /** @type {const} */ (["new", "seen", "cut"]).flatMap((fate) => {
    const number = children.filter((child) => child[3] === fate).length;
    return number ? [`${number} ${FATES[fate]}`] : [];
  });
  return parts.join(", ");
}

/** @type {(frame: Frame, cols: number) => string} */
export function sentence({ taken, children, pass }, cols) {
  const own = children.filter((child) => child[1] === taken[1] + 1);
  const older = children.filter((child) => !own.includes(child));
  const opening = pass && taken[1] === 0 ? `Starts ${pass[1] > 1 ? "over" : "out"} with the bound f ≤ ${pass[0]}. ` : "";
  const side = taken[3] === "goal" ? " from the goal's side" : "";
  const made = own.length ? `Children: ${tally(own)}.` : "It has no other children.";
  const backedUp = older.length ? ` Then backs up to earlier boards' children: ${tally(older)}.` : "";
  return `${opening}Takes ${written(taken[0], cols)}${side} (${costs(taken)}). ${made}${backedUp}`;
}

/** The board taken, then its children.
 * @type {(frame: Frame, cols: number) => HTMLElement[]} */
export function stepBoards({ taken, children }, cols) {
  const MOST_SHOWN = 4;
  /** @type {(met: RecordedNode) => HTMLElement} */
  const figure = (met) => {
    const [board, g, h, label] = met;
    const caption = html("figcaption", "", FATES[label], ...(h === null ? [] : [html("br", ""), `f = ${g}+${h}`]));
    return Object.assign(html("figure", label, miniBoard(board, cols), caption), { title: costs(met) });
  };
  const own = children.filter((child) => child[1] === taken[1] + 1);
  return [figure(taken), html("span", "arrow", own.length ? "→" : ""), ...own.slice(0, MOST_SHOWN).map(figure)];
}
