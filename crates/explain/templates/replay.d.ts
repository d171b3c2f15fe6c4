// The data that `src/replay.rs` writes into the page. A board is a character a cell, counted from "0".

type RecordedNode = [board: string, g: number, h: number | null, label: "start" | "goal" | "new" | "seen" | "cut"];

interface Frame {
  step: number;
  taken: RecordedNode;
  children: RecordedNode[];
  pass?: [bound: number, number: number];
  generated: number;
  stored: number;
  bytes: number;
  depths?: [fromStart: number[], fromGoal: number[]];
}

interface Lane {
  name: string;
  ending: string;
  path: number[] | null;
  expanded: number;
  generated: number;
  stored: number;
  frames: Frame[];
}

interface Component {
  columns: string[][];
  edges: [number, number][];
}

interface Proof {
  sentence: string;
  swaps: [number, number][];
  blank_steps: number;
  out_of_order: [number, number] | null;
}

interface Replay {
  cols: number;
  start: string;
  goal: string;
  components: Component[];
  lanes: Lane[];
  proof: Proof | null;
}

/** A drawing of one search. `frame` is -1 before the first step. */
interface View {
  element: Element;
  show(frame: number, isOver: boolean): void;
}
