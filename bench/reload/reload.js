// The time from saving a file to the studio's page having painted the change, in a copy of the
// built-in library and in one ten times that size. The ratio is the second time over the first.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startStudio } from "../../tests/studio/running_studio.js";
import { launchBrowser } from "../../tests/support/browser.js";
import { scratch } from "../../tests/support/program.js";
import { writeLibraryCopies } from "../library_copies.js";

const rounds = 2;
const savesPerRound = 15;

/** @typedef {Window & {repainted?: (color: string) => Promise<number>}} Spied */

/** @param {number} copies */
function writeLibrary(copies) {
  const folder = scratch();
  writeLibraryCopies(folder, copies);
  return folder;
}

/** Gives the page `repainted(color)`: the time at the end of the first frame that has that colour. */
function watchPaint() {
  const waiting = new Map();
  /** @type {Spied} */ (window).repainted = (color) =>
    new Promise((resolve) => waiting.set(color, resolve));
  const { addColorStop } = CanvasGradient.prototype;
  /** @type {(this: CanvasGradient, place: number, color: string) => void} */
  CanvasGradient.prototype.addColorStop = function (place, color) {
    addColorStop.call(this, place, color);
    const resolve = waiting.get(color.slice(0, 7));
    // A task queued from an animation frame runs once that frame has been rendered.
    if (resolve) requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  };
}

/**
 * Changes a colour that a whole family shares while a member plays, so ten figures are rebuilt.
 * @param {import("playwright-core").Browser} browser
 * @param {string} folder
 */
async function timeSaves(browser, folder) {
  const file = join(folder, "0/families/bloom.toml");
  const source = readFileSync(file, "utf8");
  const member = /^\[\[family\.member\]\]$[^]*?^name = "([^"]*)/m.exec(source)?.[1];
  const studio = await startStudio([folder]);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(watchPaint);
  await page.goto(`${studio.url}#figure=${member}`);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.waitForSelector("#checks-summary:not([data-state=waiting])[data-state]", {
    timeout: 0,
  });

  const times = [];
  for (let save = 0; save < savesPerRound; ++save) {
    const color = `#2448${40 + save}`;
    const repainted = page.evaluate((c) => /** @type {Spied} */ (window).repainted?.(c), color);
    await sleep(300);
    const saved = Date.now();
    writeFileSync(file, source.replace(/^fill = \["[^"]*"/m, `fill = ["${color}"`));
    times.push(Number(await repainted) - saved);
  }
  writeFileSync(file, source);
  const figures = Number(
    (await page.getByLabel(/All \d+ figures/).textContent())?.replace("All", ""),
  );
  await page.close();
  await studio.stop();
  return { figures, times };
}

const browser = await launchBrowser();
/** @type {{folder: string, figures: number, times: number[]}[]} */
const sizes = [1, 10].map((copies) => ({ folder: writeLibrary(copies), figures: 0, times: [] }));
for (let round = 0; round < rounds; ++round) {
  for (const size of sizes) {
    const { figures, times } = await timeSaves(browser, size.folder);
    size.figures = figures;
    size.times.push(...times);
  }
}
await browser.close();

console.log("Save to repaint, in milliseconds\n figures   least  median   worst");
const medians = sizes.map(({ figures, times }) => {
  times.sort((a, b) => a - b);
  const median = times[times.length >> 1];
  console.log([figures, times[0], median, times.at(-1)].map((n) => String(n).padStart(8)).join(""));
  return median;
});
console.log(`reload ${(medians[1] / medians[0]).toFixed(2)}`);
