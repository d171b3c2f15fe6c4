// What the drawings share: their frame, the marks for boards, and the tip that names the board under the pointer.
import { miniBoard } from "./boards.js";
import { byId, html, svg } from "./dom.js";

/** @type {(size: Size, kind: string, label: string, ...children: Node[]) => SVGElement} */
export const drawing = ({ width, height }, kind, label, ...children) =>
  svg("svg", { viewBox: `0 0 ${width} ${height}`, class: kind, role: "img", "aria-label": label }, ...children);

/** @type {(spot: Spot, radius: number) => string} */
export const disc = ({ x, y }, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {(spots: Spot[]) => string} */
export const lineThrough = (spots) => spots.map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${y}`).join("");

/** The outline of a board in a state such as "frontier", "expanded goal" or "cut".
 * @type {(spot: Spot, state: string, radius: number) => string} */
export function mark(spot, state, radius) {
  const [left, top, side] = [spot.x - radius, spot.y - radius, 2 * radius];
  if (state === "cut") return `M${left} ${top}l${side} ${side}m0 ${-side}l${-side} ${side}`;
  return state.endsWith("goal") ? `M${left} ${top}h${side}v${side}h${-side}z` : disc(spot, state === "unseen" ? radius / 2 : radius);
}

/** @type {(state: string) => string} */
export const stateInWords = (state) => state.replace(" goal", ", on the goal's side").replace("cut", "cut off");

/** The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
 * @type {(least: number) => number} */
export function roundStep(least) {
  const decade = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
}

/**
 * @template {Spot} Place
 * @param {SVGElement} element
 * @param {Size} size
 * @param {number} cols
 * @param {() => Place[]} visible
 * @param {(spot: Place) => string[]} describe
 */
export function showBoardsUnderPointer(element, size, cols, visible, describe) {
  const tip = byId("tip", HTMLElement);
  /** @type {(event: PointerEvent) => void} */
  const point = (event) => {
    const box = element.getBoundingClientRect();
    const scale = size.width / box.width;
    /** @type {(spot: Spot) => number} */
    const away = ({ x, y }) => Math.hypot(x - (event.clientX - box.left) * scale, y - (event.clientY - box.top) * scale);
    const [nearest] = visible().filter((spot) => away(spot) < 16).sort((a, b) => away(a) - away(b));
    tip.hidden = !nearest;
    if (!nearest) return;
    tip.replaceChildren(miniBoard(nearest.board, cols), html("span", "", describe(nearest).join("\n")));
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.max(event.clientY - tip.offsetHeight - 10, 4)}px`;
  };
  element.addEventListener("pointermove", point);
  element.addEventListener("pointerdown", point);
  element.addEventListener("pointerleave", (event) => (tip.hidden ||= event.pointerType === "mouse"));
}

addEventListener("scroll", () => (byId("tip", HTMLElement).hidden = true));
