// A small state space drawn whole: a column for each distance, and a mark for each board's state.
import { boardsAlong } from "./boards.js";
import { passInWords } from "./costs.js";
import { svg } from "./dom.js";
import { disc, drawing, lineThrough, mark, roundStep, showBoardsUnderPointer, stateInWords } from "./marks.js";

const GRAPH = { margin: 10, top: 2, bottom: 30 };
const STATES = ["unseen", "cut", "frontier", "frontier goal", "expanded", "expanded goal"];

/** @typedef {Spot & {note: string}} GraphSpot */

/** @type {(replay: Replay, size: Size) => {spots: Map<string, GraphSpot>, edges: string, pitch: number, radius: number}} */
function layOutGraph({ components }, { width, height }) {
  const spots = new Map();
  const longest = Math.max(2, ...components.map(({ columns }) => columns.length));
  const tallest = Math.max(...components.flatMap(({ columns }) => columns.map((column) => column.length)));
  const band = (height - GRAPH.top - GRAPH.bottom) / components.length;
  const pitch = (width - 2 * GRAPH.margin) / (longest - 1);
  const radius = Math.min(Math.max(Math.min(pitch / 4.5, band / tallest), 1.4), 5);
  let edges = "";
  components.forEach(({ columns, edges: pairs }, index) => {
    /** @type {GraphSpot[]} */
    const placed = columns.flatMap((column, depth) => {
      // Short columns spread out more, and long ones zigzag, so that marks do not touch.
      const gap = Math.min(30, (band - 4) / Math.sqrt(tallest * column.length));
      return column.map((board, row) => {
        const note = `${depth} from the ${index ? "goal" : "start"}`;
        const zigzag = gap < 2.5 * radius ? (row % 2 ? radius : -radius) : 0;
        const y = GRAPH.top + band * (index + 0.5) + gap * (row - (column.length - 1) / 2);
        return { board, note, x: GRAPH.margin + depth * pitch + zigzag, y };
      });
    });
    for (const spot of placed) spots.set(spot.board, spot);
    for (const [from, to] of pairs) edges += lineThrough([placed[from], placed[to]]);
  });
  return { spots, edges, pitch, radius };
}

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
      if (fate !== "seen" && (states.get(board) ?? "cut") === "cut") states.set(board, fate === "cut" ? "cut" : `frontier${suffix}`);
    }
  }
  return states;
}

/** @type {(replay: Replay, lane: Lane, size: Size) => View} */
export function graphView(replay, lane, size) {
  const { spots, edges, pitch, radius } = layOutGraph(replay, size);
  /** @type {(board: string) => Spot} */
  const spotOf = (board) => spots.get(board) ?? { x: -99, y: -99, board };
  const marks = STATES.map((state) => ({ state, path: svg("path", { class: state }) }));
  const [route, current] = [svg("path", { class: "route" }), svg("path", { class: "current" })];
  const depths = replay.components[0].columns.map((_, depth) => depth).filter((depth) => depth % roundStep(26 / pitch) === 0);
  const ticks = depths.map((depth) => svg("text", { x: GRAPH.margin + depth * pitch, y: size.height - 17 }, String(depth)));
  const ends = [replay.start, replay.goal].map((board, index) => {
    const { x, y } = spotOf(board);
    const isBelow = index ? y < size.height - GRAPH.bottom - 20 : y < 24;
    const name = svg("text", { class: "end", x: Math.min(Math.max(x, 19), size.width - 19), y: isBelow ? y + 21 : y - 12 }, index ? "goal" : "start");
    return svg("g", {}, svg("path", { class: "landmark", d: `M${x - 8} ${y}l8 -8l8 8l-8 8z` }), name);
  });
  const axis = replay.components.length > 1 ? "two halves that no move joins" : "moves from the start";
  const heading = svg("text", { class: "heading", x: 0, y: 11 });
  const element = drawing(
    size, "graph", `The state graph as ${lane.name} has seen it`,
    svg("path", { class: "edges", d: edges }),
    ...marks.map(({ path }) => path),
    route, current, ...ticks, ...ends, heading,
    svg("text", { x: size.width / 2, y: size.height - 3 }, axis),
  );
  let states = new Map();
  /** @type {(spot: Spot) => string} */
  const stateOf = ({ board }) => states.get(board) ?? "unseen";
  showBoardsUnderPointer(element, size, replay.cols, () => [...spots.values()], (spot) => [spot.note, stateInWords(stateOf(spot))]);
  return {
    element,
    show(frame, isOver) {
      heading.textContent = passInWords(lane, lane.frames[frame]);
      states = statesAt(replay, lane.frames, frame);
      for (const { state, path } of marks) {
        const members = [...spots.values()].filter((spot) => stateOf(spot) === state);
        path.setAttribute("d", members.map((spot) => mark(spot, state, radius)).join(""));
      }
      route.setAttribute("d", lineThrough(isOver && lane.path ? boardsAlong(replay.start, lane.path).map(spotOf) : []));
      const taken = isOver ? lane.path && replay.goal : lane.frames[frame]?.taken[0];
      current.setAttribute("d", taken ? disc(spotOf(taken), radius + 4) : "");
    },
  };
}
