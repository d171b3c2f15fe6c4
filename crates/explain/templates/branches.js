// The search trees in a lane's frames, and where each of their boards goes in a drawing.

/**
 * @typedef {object} Branch
 * @property {RecordedNode} met
 * @property {Side} side
 * @property {Branch | undefined} parent
 * @property {Branch[]} children
 * @property {number} madeAt A frame, as is `takenAt`.
 * @property {number} takenAt
 * @property {number} across Its place among the boards of its depth, which are at least 1 apart.
 */

/** One pass, or else the whole search. The branches are in the order in which they were made.
 * @typedef {{firstFrame: number, branches: Branch[]}} Forest */

/** @type {(frames: Frame[]) => Forest[]} */
export function forestsOf(frames) {
  /** @type {Forest[]} */
  const forests = [];
  /** The board last taken at each depth of each side, which is the parent of a child one deeper.
   * @type {Record<Side, Branch[]>} */
  const latest = { start: [], goal: [] };
  frames.forEach(({ taken, children }, frame) => {
    const side = /** @type {Side} */ (taken[3]);
    if (!forests.length || (taken[1] === 0 && side === "start")) forests.push({ firstFrame: frame, branches: [] });
    const { branches } = forests[forests.length - 1];
    /** @type {(met: RecordedNode, parent: Branch | undefined) => Branch} */
    const grow = (met, parent) => {
      const branch = { met, side, parent, children: [], madeAt: frame, takenAt: Infinity, across: 0 };
      parent?.children.push(branch);
      branches.push(branch);
      return branch;
    };
    const waiting = branches.findLast((it) => it.met[0] === taken[0] && it.met[1] === taken[1] && it.side === side && it.takenAt > frame);
    latest[side][taken[1]] = Object.assign(waiting ?? grow(taken, undefined), { takenAt: frame });
    for (const child of children) if (child[3] !== "seen") grow(child, latest[side][child[1] - 1]);
  });
  for (const { branches } of forests) {
    for (const branch of branches) if (!branch.parent) packTogether(branch);
    for (const branch of branches) branch.across += branch.parent?.across ?? 0;
  }
  return forests;
}

/** Sets each child's place relative to its parent, as near to its siblings as their subtrees allow.
 * Returns the leftmost and rightmost place at each depth below `branch`.
 * @type {(branch: Branch) => [number, number][]} */
function packTogether({ children }) {
  /** @type {[number, number][]} */
  const outline = [];
  for (const child of children) {
    const own = packTogether(child);
    child.across = Math.max(0, ...outline.slice(0, own.length).map(([, right], depth) => right + 1 - own[depth][0]));
    own.forEach(([left, right], depth) => (outline[depth] = [outline[depth]?.[0] ?? left + child.across, right + child.across]));
  }
  const middle = (children.at(-1)?.across ?? 0) / 2;
  for (const child of children) child.across -= middle;
  return [[0, 0], ...outline.map(/** @returns {[number, number]} */ ([left, right]) => [left - middle, right - middle])];
}
