// A small state space drawn whole: a column for each distance, and a mark for each board's state.
import { boardsAlong, miniBoard } from "./boards.js";
import { byId, html, svg } from "./dom.js";

const GRAPH = { width: 560, height: 290, margin: 16, top: 8, bottom: 32 };

/** @typedef {{x: number, y: number, board: string, note: string}} Spot */

/** @type {(replay: Replay) => {spots: Map<string, Spot>, edges: string, columnX: (depth: number) => number}} */
function layOut({ components }) {
  const spots = new Map();
  const longest = Math.max(2, ...components.map(({ columns }) => columns.length));
  const band = (GRAPH.height - GRAPH.top - GRAPH.bottom) / components.length;
  /** @type {(depth: number) => number} */
  const columnX = (depth) => GRAPH.margin + (depth * (GRAPH.width - 2 * GRAPH.margin)) / (longest - 1);
  let edges = "";
  components.forEach(({ columns, edges: pairs }, index) => {
    const tallest = Math.max(...columns.map((column) => column.length));
    /** @type {Spot[]} */
    const placed = columns.flatMap((column, depth) => {
      // Short columns spread out more, and long ones zigzag, so that marks do not touch.
      const gap = Math.min(30, (band - 6) / Math.sqrt(tallest * column.length));
      return column.map((board, row) => {
        const note = `${depth} from the ${index ? "goal" : "start"}`;
        const zigzag = gap < 8 ? (row % 2 ? 3.5 : -3.5) : 0;
        const y = GRAPH.top + band * (index + 0.5) + gap * (row - (column.length - 1) / 2);
        return { board, note, x: columnX(depth) + zigzag, y };
      });
    });
    for (const spot of placed) spots.set(spot.board, spot);
    for (const [from, to] of pairs) edges += `M${placed[from].x} ${placed[from].y}L${placed[to].x} ${placed[to].y}`;
  });
  return { spots, edges, columnX };
}

/** @type {(spot: Spot, radius: number) => string} */
const disc = ({ x, y }, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {(spot: Spot, half: number) => string} */
const square = ({ x, y }, half) => `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;

/** What has become of each board that a search has met, up to a frame.
 * @type {(replay: Replay, frames: Frame[], last: number) => Map<string, string>} */
function statesAt(replay, frames, last) {
  const states = new Map([[replay.start, "frontier"]]);
  for (let index = 0; index <= last; index++) {
    const { taken, children, pass } = frames[index];
    if (pass && taken[1] === 0) states.clear();
    const suffix = taken[3] === "goal" ? " goal" : "";
    states.set(taken[0], `expanded${suffix}`);
    for (const [board, , , fate] of children) {
      if (fate !== "seen" && !states.has(board)) states.set(board, `frontier${suffix}`);
    }
  }
  return states;
}

/** @type {(drawing: SVGElement, spots: Map<string, Spot>, describe: (spot: Spot) => (Node | string)[]) => void} */
function showBoardsUnderPointer(drawing, spots, describe) {
  const tip = byId("tip", HTMLElement);
  /** @type {(event: PointerEvent) => void} */
  const point = (event) => {
    const box = drawing.getBoundingClientRect();
    const scale = GRAPH.width / box.width;
    /** @type {(spot: Spot) => number} */
    const away = ({ x, y }) => Math.hypot(x - (event.clientX - box.left) * scale, y - (event.clientY - box.top) * scale);
    const nearest = [...spots.values()].reduce((best, spot) => (away(spot) < away(best) ? spot : best));
    tip.hidden = away(nearest) > 14;
    tip.replaceChildren(...describe(nearest));
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.max(event.clientY - tip.offsetHeight - 10, 4)}px`;
  };
  drawing.addEventListener("pointermove", point);
  drawing.addEventListener("pointerdown", point);
  drawing.addEventListener("pointerleave", (event) => (tip.hidden ||= event.pointerType === "mouse"));
  addEventListener("scroll", () => (tip.hidden = true));
}

/** @type {(replay: Replay, lane: Lane) => View} */
export function graphView(replay, lane) {
  const { spots, edges, columnX } = layOut(replay);
  const size = replay.components.length > 1 ? 2.2 : 3;
  /** @type {(board: string) => Spot} */
  const spotOf = (board) => spots.get(board) ?? { x: -99, y: -99, board, note: "" };
  const marks = ["unseen", "frontier", "frontier goal", "expanded", "expanded goal"].map((state) => ({ state, path: svg("path", { class: state }) }));
  const [route, current] = [svg("path", { class: "route" }), svg("path", { class: "current" })];
  const depths = replay.components[0].columns.map((_, depth) => depth).filter((depth, _, all) => depth % (all.length > 8 ? 5 : 1) === 0);
  const ticks = depths.map((depth) => svg("text", { x: columnX(depth), y: GRAPH.height - 17 }, String(depth)));
  const ends = [replay.start, replay.goal].map((board, index) => {
    const { x, y } = spotOf(board);
    const name = svg("text", { class: "end", x: Math.min(Math.max(x, 24), GRAPH.width - 24), y: y + 23 }, index ? "goal" : "start");
    return svg("g", {}, svg("path", { class: "landmark", d: `M${x - 8} ${y}l8 -8l8 8l-8 8z` }), name);
  });
  const axis = replay.components.length > 1 ? "moves from the start (above) and from the goal (below): no move joins the two" : "moves from the start";
  const element = svg(
    "svg",
    { viewBox: `0 0 ${GRAPH.width} ${GRAPH.height}`, class: "graph", role: "img", "aria-label": `The state graph as ${lane.name} has seen it` },
    svg("path", { class: "edges", d: edges }),
    ...marks.map(({ path }) => path),
    route, current, ...ticks, ...ends,
    svg("text", { x: GRAPH.width / 2, y: GRAPH.height - 3 }, axis),
  );
  let states = new Map();
  showBoardsUnderPointer(element, spots, ({ board, note }) => [
    miniBoard(board, replay.cols),
    html("span", "", note, html("br", ""), (states.get(board) ?? "unseen").replace(" goal", ", goal's side")),
  ]);
  return {
    element,
    show(frame, isOver) {
      states = statesAt(replay, lane.frames, frame);
      for (const { state, path } of marks) {
        const members = [...spots.values()].filter(({ board }) => (states.get(board) ?? "unseen") === state);
        const shape = state.endsWith("goal") ? square : disc;
        path.setAttribute("d", members.map((spot) => shape(spot, state === "unseen" ? 1.3 : size)).join(""));
      }
      const along = isOver && lane.path ? boardsAlong(replay.start, lane.path).map(spotOf) : [];
      route.setAttribute("d", along.map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${y}`).join(""));
      current.setAttribute("d", isOver || frame < 0 ? "" : disc(spotOf(lane.frames[frame].taken[0]), 8));
    },
  };
}
