/* exported slidingPuzzle */

/**
 * The fewest moves that solve a 2x3 board, or -1, written as LeetCode takes it.
 * @param {number[][]} board
 * @returns {number}
 */
function slidingPuzzle(board) {
  const neighbours = [[1, 3], [0, 2, 4], [1, 5], [0, 4], [1, 3, 5], [2, 4]];
  // A Map is read in the order of insertion, so it is the queue too.
  const distance = new Map([[board.flat().join(""), 0]]);
  for (const [state, moves] of distance) {
    if (state === "123450") return moves;
    const blank = state.indexOf("0");
    for (const cell of neighbours[blank]) {
      const tiles = [...state];
      [tiles[blank], tiles[cell]] = [tiles[cell], "0"];
      if (!distance.has(tiles.join(""))) distance.set(tiles.join(""), moves + 1);
    }
  }
  return -1;
}
