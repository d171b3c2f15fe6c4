// Asks a LeetCode solution about one board per line of standard input.
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { resolve } = require("node:path");
const { createInterface } = require("node:readline");
const { compileFunction } = require("node:vm");

/**
 * @param {string} filename
 * @returns {(board: number[][]) => unknown}
 */
function load(filename) {
  const source = readFileSync(filename, "utf8").replace(/^export (default )?(\{.*\})?/gm, "");
  const find = '\n;return typeof slidingPuzzle === "function" ? slidingPuzzle : (module.exports.slidingPuzzle ?? module.exports);';
  const own = { exports: {} };
  const run = compileFunction(source + find, ["require", "module", "exports"], { filename });
  const found = run(createRequire(resolve(filename)), own, own.exports);
  if (typeof found !== "function") throw new Error("there is no function slidingPuzzle");
  return found;
}

const solve = load(process.argv[2]);
createInterface({ input: process.stdin }).on("line", (/** @type {string} */ line) => {
  const [rows, cols, ...tiles] = line.split(" ").map(Number);
  const board = Array.from({ length: rows }, (_, row) => tiles.slice(row * cols, (row + 1) * cols));
  let answer;
  try {
    answer = String(solve(board));
  } catch (error) {
    answer = `error ${error}`;
  }
  process.stdout.write(`\n@tilelab ${answer}\n`);
});
