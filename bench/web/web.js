// A page of 100 figures in Chromium: <anima-figure> against lottie-web's SVG and canvas players, on
// the same animations at the same size. A frame's time is that from one animation frame to the next,
// so it has the browser's own painting in it, and is never under 16.7 ms. The CPU time is that of
// all the browser's processes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
// @ts-expect-error: it comes without types.
import { PNG } from "pngjs";
import { launchBrowser } from "../../tests/support/browser.js";
import { anima, root, scratch } from "../../tests/support/program.js";

const names = ["moth", "hare", "jellyfish", "blossom", "paper_lantern"];
const [count, side, scale, rounds, seconds] = [100, 96, 24, 2, 3];

const cwd = scratch();
anima(["pack", ...names, "-o", "all.anima"], { cwd });
anima(["render", ...names, "--size", side, "--scale", scale, "-o", "{name}.json"], { cwd });
writeFileSync(join(cwd, "index.html"), '<!doctype html><body style="margin: 0; line-height: 0">');
/** @type {Record<string, string>} */
const files = {
  "/anima.js": join(root, "out/web/anima.js"),
  "/anima.wasm": join(root, "out/web/anima.wasm"),
  "/lottie.js": join(root, "node_modules/lottie-web/build/player/lottie.min.js"),
};

/**
 * Runs in the page, and fills it with players.
 * @param {{player: string, figures: string[], lotties: string[], side: number, scale: number}} given
 */
async function fill({ player, figures, lotties, side, scale }) {
  const script = player === "anima" ? "/anima.js" : "/lottie.js";
  await import(script);
  const half = side / scale / 2;
  const ready = figures.map((figure, i) => {
    const box = document.createElement(player === "anima" ? "anima-figure" : "div");
    box.style.cssText = `display: inline-block; width: ${side}px; height: ${side}px`;
    document.body.append(box);
    if (player === "anima") {
      const view = `${-half} ${-half} ${2 * half} ${2 * half}`;
      for (const [key, value] of Object.entries({ src: "all.anima", figure, view }))
        box.setAttribute(key, value);
      return new Promise((resolve) => (box.onload = resolve));
    }
    const animationData = JSON.parse(lotties[i % lotties.length]);
    const options = { container: box, renderer: player, loop: true, animationData };
    return /** @type {any} */ (window).lottie.loadAnimation(options);
  });
  await Promise.all(ready);
}

/**
 * Runs in the page, and gives how many frames passed, in how many milliseconds.
 * @param {number} seconds
 */
async function watch(seconds) {
  const start = performance.now();
  let frames = 0;
  for (; performance.now() - start < 1000 * seconds; ++frames) {
    await new Promise(requestAnimationFrame);
  }
  return [frames, performance.now() - start];
}

const browser = await launchBrowser();
const session = await browser.newBrowserCDPSession();
const cpuMilliseconds = async () => {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
};
const figures = Array.from({ length: count }, (_, i) => names[i % names.length]);
const lotties = names.map((name) => readFileSync(join(cwd, `${name}.json`), "utf8"));
const results = ["anima", "svg", "canvas"].map((player) => ({
  player,
  least: Infinity,
  cpu: Infinity,
  ink: 0,
}));
for (let round = 0; round < rounds; ++round) {
  for (const result of results) {
    const page = await browser.newPage({ viewport: { width: 10 * side, height: 10 * side } });
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill({ path: files[pathname] ?? join(cwd, pathname) });
    });
    await page.goto("http://bench.test/index.html");
    await page.evaluate(fill, { player: result.player, figures, lotties, side, scale });
    await page.evaluate(watch, seconds);
    const before = await cpuMilliseconds();
    const [frames, passed] = await page.evaluate(watch, seconds);
    result.cpu = Math.min(result.cpu, ((await cpuMilliseconds()) - before) / frames);
    result.least = Math.min(result.least, passed / frames);
    /** @type {Uint8Array} */
    const pixels = PNG.sync.read(await page.screenshot()).data;
    result.ink = pixels.reduce((sum, byte) => sum + 255 - byte, 0);
    await page.close();
  }
}
await browser.close();

const [ours, ...rivals] = results;
console.log(
  `${count} figures of ${side} px, in milliseconds a frame\n${"passed     CPU".padStart(36)}`,
);
for (const { player, least, cpu, ink } of results) {
  // They are caught at different moments, so their pictures are only alike on the whole.
  if (!(Math.abs(ink / ours.ink - 1) < 0.2)) throw new Error(`${player} drew something else`);
  const name = player === "anima" ? "<anima-figure>" : `lottie-web, ${player}`;
  console.log(name.padEnd(20) + [least, cpu].map((ms) => ms.toFixed(1).padStart(8)).join(""));
}
console.log(`web ${(Math.min(...rivals.map(({ least }) => least)) / ours.least).toFixed(2)}`);
