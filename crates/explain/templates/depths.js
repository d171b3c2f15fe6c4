// A large search in summary: the boards expanded at each depth, on scales that the lanes share.
import { passInWords } from "./costs.js";
import { count, svg } from "./dom.js";
import { drawing, roundStep } from "./marks.js";
import { isTwoSided } from "./sentence.js";

const BARS = { left: 38, right: 8, top: 22, bottom: 31, gap: 18 };
/** A search that goes deeper has an axis of its own, or the others' bars could not be seen. */
const DEEPEST_SHARED = 90;

/** @type {(number: number) => string} */
const compact = (number) => (number >= 1e6 ? `${number / 1e6}M` : number >= 1e3 ? `${number / 1e3}K` : String(number));

/** @type {WeakMap<Lane, {deepest: number, largest: number}>} */
const extents = new WeakMap();

/** @type {(lane: Lane) => {deepest: number, largest: number}} */
function extentOf(lane) {
  const measure = () => {
    const tallies = lane.frames.flatMap(({ depths }) => depths?.sides.map((tally) => ({ tally, bin: depths.bin })) ?? []);
    return {
      deepest: tallies.reduce((most, { tally, bin }) => Math.max(most, tally.length * bin), lane.path?.length ?? 0),
      largest: tallies.reduce((most, { tally }) => Math.max(most, ...tally), 10),
    };
  };
  const extent = extents.get(lane) ?? measure();
  extents.set(lane, extent);
  return extent;
}

/** @type {(replay: Replay, lane: Lane, size: Size) => View} */
export function depthView(replay, lane, size) {
  const [own, all] = [extentOf(lane), replay.lanes.map(extentOf)];
  const columns = 1 + Math.max(7, own.deepest, ...all.map(({ deepest }) => deepest).filter((deepest) => deepest <= DEEPEST_SHARED));
  const decades = Math.ceil(Math.log10(Math.max(...all.map(({ largest }) => largest))));
  // Sides that have not met are no known distance apart, so each has half of the axis.
  const isApart = isTwoSided(lane) && !lane.path;
  const [floor, right] = [size.height - BARS.bottom, size.width - BARS.right];
  const width = isApart ? (right - BARS.left - BARS.gap) / (2 * columns) : (right - BARS.left) / columns;
  /** @type {(depth: number, side: number) => number} */
  const middleOf = (depth, side) =>
    side && isApart ? right - width * (depth + 0.5) : BARS.left + width * ((side ? (lane.path?.length ?? 0) - depth : depth) + 0.5);
  // The scale starts below 1, so that a single board still has a bar.
  /** @type {(boards: number) => number} */
  const heightOf = (boards) => floor - ((Math.log10(boards) + 0.4) / (decades + 0.4)) * (floor - BARS.top);
  const labelled = Math.ceil(14 / (heightOf(1) - heightOf(10)));
  const grid = Array.from({ length: decades + 1 }, (_, power) => [
    svg("path", { class: "edges", d: `M${BARS.left} ${heightOf(10 ** power)}H${right}` }),
    svg("text", { class: "scale", x: BARS.left - 4, y: heightOf(10 ** power) + 4 }, power % labelled ? "" : compact(10 ** power)),
  ]).flat();
  const every = roundStep((columns > 999 ? 44 : 26) / width);
  const ticks = (isApart ? [0, 1] : [0]).flatMap((side) =>
    Array.from({ length: Math.ceil(columns / every) }, (_, index) => svg("text", { x: middleOf(index * every, side), y: floor + 14 }, compact(index * every))),
  );
  const middle = (BARS.left + right) / 2;
  const axis = isApart
    ? [
        svg("path", { class: "divide", d: `M${middle} ${BARS.top}V${size.height}` }),
        svg("text", { class: "scale", x: middle - 8, y: size.height - 3 }, "g from start"),
        svg("text", { class: "heading", x: middle + 8, y: size.height - 3 }, "g from goal"),
      ]
    : [svg("text", { x: middle, y: size.height - 3 }, "moves from the start (g)")];
  const sides = [svg("path", { class: "expanded" }), svg("path", { class: "goal-bars" })];
  const heading = svg("text", { class: "heading", x: 0, y: 12 });
  return {
    element: drawing(size, "depths", `Boards that ${lane.name} has expanded, by depth`, ...grid, ...sides, ...ticks, ...axis, heading),
    show(frame) {
      const { depths = { bin: 1, sides: [[], []] }, pass } = lane.frames[frame] ?? {};
      const which = pass ? `expanded in ${passInWords(lane, lane.frames[frame])}` : isApart ? "expanded: the sides have not met" : "boards expanded";
      heading.textContent = depths.bin > 1 ? `expanded, per ${count(depths.bin)} depths` : which;
      const thickness = width * depths.bin * 0.76;
      depths.sides.forEach((tally, side) => {
        /** @type {(boards: number, bin: number) => string} */
        const bar = (boards, bin) =>
          boards ? `M${middleOf((bin + 0.5) * depths.bin - 0.5, side) - thickness / 2} ${floor}V${heightOf(boards)}h${thickness}V${floor}z` : "";
        sides[side].setAttribute("d", tally.map(bar).join(""));
      });
    },
  };
}
