// Drives the explain page and the report in headless Chromium.
// TILELAB names the binary, CHROMIUM the browser, and SCREENSHOTS a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "tilelab-pages-"));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const tilelab = (...words) =>
  execFileSync(process.env.TILELAB ?? "target/release/tilelab", words, { encoding: "utf8", env: { ...process.env, TILELAB_CACHE_DIR: folder } });

/** A search that reaches the limit exits with 3, and still prints its counters. */
function solveWithinExplainsLimit(board, solver) {
  try {
    return JSON.parse(tilelab("solve", board, "--solver", solver, "--format", "json", "--threads", "1", "--node-limit", "10000000"));
  } catch (error) {
    assert.equal(error.status, 3);
    return JSON.parse(error.stdout);
  }
}

function explain(board, ...options) {
  const file = join(folder, "page.html");
  tilelab("explain", board, "--out", file, ...options);
  return file;
}

/** Runs `use` on the page, which must log no error, fetch nothing and fit its window. */
async function withPage(file, options, use) {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, ...options });
  const faults = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(pathToFileURL(resolve(file)).href);
  await use(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
  assert.deepEqual(faults, []);
  await page.close();
}

const picture = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
const stepOf = async (page) => Number((await page.textContent("#clock")).split(" ")[1].replaceAll(",", ""));

for (const [name, board] of [["small", "3 2 4/1 5 0"], ["unsolvable", "1 2 3/5 4 0"], ["hardest", "8 6 7/2 5 4/3 0 1"], ["line", "0 1 2 3/"], ["solved", "1 2/3 0"]]) {
  test(`the final counters are those of solve: ${name}`, async () => {
    const solvers = JSON.parse(tilelab("solvers", "--format", "json")).map((solver) => solver.name);
    const file = explain(board, "--solvers", solvers.join(","));
    assert.ok(statSync(file).size < 5e6);
    await withPage(file, {}, async (page) => {
      await page.click("#end");
      for (const [index, solver] of solvers.entries()) {
        const solved = solveWithinExplainsLimit(board, solver);
        const shown = await page.locator(".lane").nth(index).locator("dd").allTextContents();
        const counters = shown.slice(0, 3).map((text) => Number(text.replaceAll(",", "")));
        assert.deepEqual(counters, [solved.expanded, solved.generated, solved.peak_stored], solver);
      }
    });
  });
}

test("the controls work by mouse and by keyboard", () =>
  withPage(explain("3 2 4/1 5 0"), {}, async (page) => {
    await page.click("#step");
    const sentences = await page.locator(".sentence").allTextContents();
    assert.equal(sentences[0], "Takes 3 2 4/1 5 0 (g = 0). Children: 2 new.");
    assert.match(sentences[2], /\(g = 0, h = 6, f = 6\)/);
    await page.keyboard.press("ArrowRight");
    assert.match(await page.locator(".sentence").first().textContent(), /1 new, 1 seen before/);
    await page.click("#back");
    assert.equal(await stepOf(page), 1);
    await page.locator("#scrubber").fill("40");
    assert.equal(await stepOf(page), 40);
    await picture(page, "small-midway");
    await page.keyboard.press("Home");
    assert.equal(await stepOf(page), 0);

    await page.keyboard.press(" ");
    await page.waitForFunction(() => Number(document.getElementById("scrubber").value) > 3);
    await page.click("#play");
    const paused = await stepOf(page);
    await page.waitForTimeout(150);
    assert.equal(await stepOf(page), paused);
    await page.keyboard.press("+");
    assert.equal(await page.inputValue("#speed"), "120");
    await page.selectOption("#speed", "600");
    await page.click("#play");
    await page.waitForFunction(() => document.querySelectorAll(".lane.over").length === 4);
    assert.equal((await page.locator(".graph .route").first().getAttribute("d")).split("L").length, 15);

    const graph = await page.locator(".graph").first().boundingBox();
    await page.mouse.move(graph.x + graph.width * 0.03, graph.y + graph.height * 0.46);
    assert.equal(await page.locator("#tip .mini").getAttribute("aria-label"), "3 2 4/1 5 0");
    for (let move = 0; move < 14; move++) await page.click("aside >> text=Next");
    assert.equal(await page.locator(".sliding").getAttribute("aria-label"), "1 2 3/4 5 0");
    await picture(page, "small-end");
  }));

test("an unsolvable board has its proof beside a search that runs dry", () =>
  withPage(explain("2 0 4/1 3 5"), { colorScheme: "dark" }, async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.locator(".status").first().textContent(), /ran out of boards/);
    assert.deepEqual((await page.locator(".facts b").allTextContents()).sort(), ["even", "odd"]);
    assert.equal(await page.locator(".tile.marked").count(), 2);
    await picture(page, "unsolvable-dark");
  }));

test("a large search grows by depth", () =>
  withPage(explain("8 6 7/2 5 4/3 0 1"), { viewport: { width: 1366, height: 900 } }, async (page) => {
    const bars = async () => (await page.locator(".depths .expanded").first().getAttribute("d")).split("M").length - 1;
    assert.equal(await bars(), 0);
    await page.locator("#scrubber").fill("850");
    await picture(page, "hardest-midway");
    await page.click("#end");
    assert.equal(await bars(), 31);
  }));

test("both pages fit a phone", async () => {
  const phone = { viewport: { width: 375, height: 1080 }, hasTouch: true, isMobile: true };
  await withPage(explain("3 2 4/1 5 0"), phone, async (page) => {
    await page.locator("#scrubber").fill("30");
    await picture(page, "phone");
  });
  await withPage("reports/reference/index.html", phone, (page) => picture(page, "report-phone"));
});

for (const width of [1280, 390]) {
  test(`the report reads at ${width} px`, () =>
    withPage("reports/reference/index.html", { viewport: { width, height: 1600 } }, async (page) => {
      // Plots are drawn with text of about 14 px, so this is how much of that is left.
      const scales = await page.locator("img").evaluateAll((images) => images.map((image) => image.width / image.naturalWidth));
      assert.ok(scales.length >= 10 && scales.every((scale) => scale > 0.9 && scale <= 1), `${scales}`);
      const tables = await page.locator(".scroll").evaluateAll((boxes) =>
        boxes.map((box) => {
          box.scrollLeft = box.scrollWidth;
          const name = box.querySelector("td").getBoundingClientRect();
          return { isCut: box.scrollLeft > 0, showsName: name.left >= 0 && name.right < innerWidth };
        }),
      );
      assert.ok(tables.every((table) => table.showsName && (width < 1280 || !table.isCut)));
      const targets = await page.locator("nav a").evaluateAll((links) => links.map((link) => document.querySelector(link.hash).textContent));
      assert.equal(targets[0], "The five classic variants");
      await picture(page, `report-${width}`);
    }));
}
