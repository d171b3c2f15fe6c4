// What `src/request.rs` reads and `src/lib.rs` answers. Here a board is written as "1 2/3 0".

interface Ends {
  start: string;
  goal: string;
}

type ShuffleKind = "solvable" | "unsolvable" | { walk: number };

interface Setting {
  replay: Replay;
  board: string;
  goal: string;
  notes: string[];
}

interface Catalog {
  solvers: { name: string; about: string }[];
  groups: [name: string, members: string[]][];
  classic: string[];
  seconds: number;
  bytes: number;
}

interface Audit {
  boards: number;
  exhaustive: boolean;
  admissible: boolean;
  consistent: boolean;
  overestimated: number;
  inconsistent_moves: number;
  mean_estimate: number;
  mean_distance: number;
  overestimates: { board: string; estimate: number; distance: number }[];
  inconsistencies: { board: string; estimate: number; neighbour: string; neighbour_estimate: number }[];
}

interface Hint {
  tile: number;
  moves_left: number;
  is_shortest: boolean;
}

/** Each request with its reply. */
interface Exchanges {
  catalog: [object, Catalog];
  names: [{ names: string[] }, string[]];
  read: [{ board: string; goal: string; size?: string }, Setting];
  shuffle: [{ size: string; goal: string; kind: ShuffleKind; seed: number }, Setting];
  search: [{ ends: Ends; solver: string; nodes: number; lanes: number }, Lane];
  race: [{ ends: Ends; is_admissible: boolean; nodes: number; lanes: number }, Lane];
  audit: [{ goal: string }, Audit];
  hint: [{ ends: Ends }, Hint | null];
}

interface AskOptions {
  signal?: AbortSignal;
  /** The user's heuristic. */
  code?: string;
  onProgress?: (task: string, share: number) => void;
}

/** From the page to a worker. */
interface Job {
  module: WebAssembly.Module;
  request: string;
  code?: string;
}

/** From a worker to the page. One that `isSpent` must not be used again. */
type News =
  | { kind: "alive" }
  | { kind: "progress"; task: string; share: number }
  | { kind: "reply" | "error"; text: string; isSpent: boolean };

/** What `src/abi.rs` exports. */
interface EngineExports {
  memory: WebAssembly.Memory;
  tilelab_request_buffer(bytes: number): number;
  tilelab_answer(): void;
}

/** The user's heuristic, once it has been audited toward a goal. */
interface Entrant {
  code: string;
  provenFor: string | null;
}
