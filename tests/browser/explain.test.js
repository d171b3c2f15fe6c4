// The page that `tilelab explain` saves.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, addressOf, allSolvers, assertCountersOfSolve, assertFitsAPhone, assertKeysWorkAfterClicks, assertSteadyAndLegible } from "./support.js";
import { folder, picture, stepOf, textOf, tilelab, withPage } from "./support.js";

const HARDEST = "8 6 7/2 5 4/3 0 1";
const file = join(folder, "page.html");

/** @type {(board: string, ...options: string[]) => string} */
function explain(board, ...options) {
  tilelab("explain", board, "--out", file, ...options);
  return addressOf(file);
}

for (const [name, board] of [["small", "3 2 4/1 5 0"], ["unsolvable", "1 2 3/5 4 0"], ["hardest", HARDEST], ["line", "0 1 2 3/"], ["solved", "1 2/3 0"]]) {
  test(`the final counters are those of solve: ${name}`, async () => {
    const solvers = allSolvers();
    const address = explain(board, "--solvers", solvers.join(","));
    assert.ok(statSync(file).size < 5e6);
    await withPage(address, {}, (page) => assertCountersOfSolve(page, solvers, board, "--node-limit", "10000000"));
  });
}

test("the controls work by mouse and by keyboard", () =>
  withPage(explain("3 2 4/1 5 0"), {}, async (page) => {
    await page.click("#step");
    assert.equal(await textOf(page, ".sentence"), "Takes the start (g = 0). Children: 2 new.");
    assert.match(await textOf(page, ".lane:nth-child(3) .sentence"), /\(g = 0, h = 6, f = 6\)/);
    await page.keyboard.press("ArrowRight");
    assert.match(await textOf(page, ".sentence"), /1 new, 1 seen before/);
    await page.click("#back");
    assert.equal(await stepOf(page), 1);
    await page.locator("#scrubber").fill("40");
    assert.equal(await stepOf(page), 40);
    await picture(page, "small-midway");
    await page.keyboard.press("Home");
    assert.equal(await stepOf(page), 0);

    await page.keyboard.press(" ");
    await page.waitForFunction(() => /step ([4-9]|\d\d+) of/.test(document.getElementById("clock")?.textContent ?? ""));
    await page.click("#play");
    const paused = await stepOf(page);
    await page.waitForTimeout(150);
    assert.equal(await stepOf(page), paused);
    await page.keyboard.press("+");
    assert.equal(await page.inputValue("#speed"), "120");
    await page.selectOption("#speed", "600");
    await page.click("#play");
    await page.waitForFunction(() => document.querySelectorAll(".lane.over").length === 4);
    assert.equal((await page.locator(".graph .route").first().getAttribute("d"))?.split("L").length, 15);
    assert.equal(await page.locator('.step .reached [aria-label="1 2 3/4 5 0"]').count(), 4);

    await page.locator(".graph .landmark").first().hover({ force: true });
    assert.equal(await page.locator("#tip .mini").getAttribute("aria-label"), "3 2 4/1 5 0");
    for (let move = 0; move < 14; move++) await page.click("aside >> text=Next");
    assert.equal(await page.locator(".sliding").getAttribute("aria-label"), "1 2 3/4 5 0");
    assert.match(await textOf(page, "#command"), /^tilelab explain '3 2 4\/1 5 0' --out /);
    assert.match(await textOf(page, "#pace"), /^One step expands one board/);
    await picture(page, "small-end");
  }));

test("the keys work after a click, and a button that is reached with Tab keeps its own", () =>
  withPage(explain("3 2 4/1 5 0"), {}, async (page) => {
    await assertKeysWorkAfterClicks(page, [".enlarge >> nth=0"]);
    await page.click("#restart");
    for (const key of ["Tab", "Tab", "Tab", " "]) await page.keyboard.press(key);
    assert.deepEqual([await stepOf(page), await textOf(page, "#play")], [1, "Play"]);
  }));

test("each search shows its own f, its rule and its tree", () =>
  withPage(explain("4 1 3/7 2 6/0 5 8", "--solvers", "astar:manhattan:weight=2,greedy,bae,idastar:pdb"), {}, async (page) => {
    await page.click("#step");
    const expected = [["f = g + 2·h", "11 15"], ["f = h", "5 7"], ["f = 2·g + h − h′", "6 8"], ["not strictly depth first", "6"]];
    for (const [index, [rule, ranks]] of expected.entries()) {
      const lane = `.lane:nth-child(${index + 1})`;
      assert.ok((await textOf(page, `${lane} .rule`)).includes(rule), rule);
      assert.equal((await page.locator(`${lane} .waiting .from-start .f td`).allTextContents()).join(" "), ranks);
    }
    await page.locator(".enlarge").first().click();
    await page.click("#end");
    await page.waitForSelector(".enlarged .tree .board");
    const generated = Number(await page.locator(".enlarged dd").nth(1).textContent());
    assert.equal(await page.locator(".enlarged .tree .board").count(), generated);
    assert.match((await page.locator(".enlarged .tree .now").textContent()) ?? "", /^12345678f=6/);
    await picture(page, "tree");
  }));

test("a search that a limit stops says so, and not that a board has no children", () =>
  withPage(explain(HARDEST, "--solvers", "string-bfs", "--node-limit", "4"), {}, async (page) => {
    await page.keyboard.press("End");
    assert.equal(await textOf(page, ".sentence"), "It reached the node limit of 4.");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await textOf(page, ".sentence"), "Takes a board (g = 1). A limit stops it here.");
  }));

test("an unsolvable board has its proof beside two sides that never meet", () =>
  withPage(explain("1 2 3/4 5 6/8 7 0", "--solvers", "bidirectional-bfs,parity"), { colorScheme: "dark" }, async (page) => {
    await page.keyboard.press("End");
    assert.match(await textOf(page, ".sentence"), /ran out of boards/);
    assert.deepEqual((await page.locator(".facts b").allTextContents()).sort(), ["even", "odd"]);
    assert.equal(await page.locator(".tile.marked").count(), 2);
    const [own, other] = [await page.locator(".depths .expanded").boundingBox(), await page.locator(".goal-bars").boundingBox()];
    assert.ok(own && other && own.x + own.width < other.x);
    await picture(page, "unsolvable-dark");
  }));

test("a large search grows by depth, and says that it is sampled", () =>
  withPage(explain(HARDEST), {}, async (page) => {
    const bars = async () => (await page.locator(".depths .expanded").first().getAttribute("d"))?.match(/M/g)?.length ?? 0;
    assert.equal(await bars(), 0);
    await page.locator("#scrubber").fill("600");
    assert.match(await textOf(page, "#clock"), /^sampled step/);
    assert.match(await textOf(page, "#pace"), /Later steps are sampled/);
    await picture(page, "hardest-midway");
    await page.click("#end");
    assert.equal(await bars(), 31);
  }));

for (const board of ["3 2 4/1 5 0", HARDEST, "5 1 3 4/9 2 7 8/13 0 10 12/14 6 11 15"]) {
  test(`nothing jumps, spills or shrinks: ${board}`, async () => {
    const address = explain(board, "--solvers", "bidirectional-bfs,astar:manhattan:weight=1.5,idastar:manhattan,bae");
    await withPage(address, {}, assertSteadyAndLegible);
    await withPage(address, PHONE, assertFitsAPhone);
  });
}
