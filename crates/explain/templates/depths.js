// A large search in summary: the boards expanded at each depth, on scales that all lanes share.
import { count, svg } from "./dom.js";

const BARS = { width: 560, height: 290, left: 72, right: 10, top: 20, bottom: 36 };

/** @type {(replay: Replay, lane: Lane) => View} */
export function depthView(replay, lane) {
  const tallies = replay.lanes.flatMap(({ frames }) => frames.flatMap(({ depths }) => depths ?? []));
  const length = lane.path?.length;
  const columns = tallies.reduce((most, tally) => Math.max(most, tally.length + 1), 8);
  const largest = tallies.reduce((most, tally) => Math.max(most, ...tally), 10);
  const decades = Math.ceil(Math.log10(largest));
  const [floor, width] = [BARS.height - BARS.bottom, (BARS.width - BARS.left - BARS.right) / columns];
  // The scale starts below 1, so that a single board still has a bar.
  /** @type {(boards: number) => number} */
  const heightOf = (boards) => floor - ((Math.log10(boards) + 0.4) / (decades + 0.4)) * (floor - BARS.top);
  const grid = Array.from({ length: decades + 1 }, (_, power) => 10 ** power).flatMap((boards) => [
    svg("path", { class: "edges", d: `M${BARS.left} ${heightOf(boards)}H${BARS.width - BARS.right}` }),
    svg("text", { class: "scale", x: BARS.left - 6, y: heightOf(boards) + 4 }, count(boards)),
  ]);
  const every = 5 * Math.ceil(columns / 60);
  const ticks = Array.from({ length: Math.ceil(columns / every) }, (_, index) => index * every).map((depth) =>
    svg("text", { x: BARS.left + width * (depth + 0.5), y: floor + 16 }, String(depth)),
  );
  const sides = [svg("path", { class: "expanded" }), svg("path", { class: "goal-bars" })];
  const heading = svg("text", { class: "heading", x: BARS.left, y: 12 });
  const element = svg(
    "svg",
    { viewBox: `0 0 ${BARS.width} ${BARS.height}`, class: "depths", role: "img", "aria-label": `Boards that ${lane.name} has expanded, by depth` },
    ...grid, ...sides, ...ticks, heading,
    svg("text", { x: (BARS.width + BARS.left) / 2, y: BARS.height - 3 }, "moves from the start (g)"),
  );
  return {
    element,
    show(frame) {
      const { depths = [[], []], pass } = lane.frames[frame] ?? {};
      heading.textContent = pass ? `boards expanded in pass ${pass[1]}, with the bound f ≤ ${pass[0]}` : "boards expanded";
      depths.forEach((tally, side) => {
        /** @type {(boards: number, depth: number) => string} */
        const bar = (boards, depth) => {
          // The goal's side grows leftward from where the goal is, or else from the far end.
          const column = side ? (length ?? columns - 1) - depth : depth;
          return boards ? `M${BARS.left + width * (column + 0.12)} ${floor}V${heightOf(boards)}h${width * 0.76}V${floor}z` : "";
        };
        sides[side].setAttribute("d", tally.map(bar).join(""));
      });
    },
  };
}
