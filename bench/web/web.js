// A page of 100 figures in Chromium: <anima-figure> against lottie-web's SVG and canvas players, on
// the same animations at the same size. A frame's time is that from one animation frame to the next,
// so it has the browser's own painting in it, and is never under 16.7 ms.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
// @ts-expect-error: it comes without types.
import { PNG } from "pngjs";
import { launchBrowser } from "../../tests/support/browser.js";
import { anima, root, scratch } from "../../tests/support/program.js";

const names = ["moth", "hare", "jellyfish", "blossom", "paper_lantern"];
const [count, side, scale, rounds, seconds] = [100, 96, 24, 2, 2];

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
 * Runs in the page, and gives the mean milliseconds a frame.
 * @param {{player: string, figures: string[], lotties: string[], side: number, scale: number, seconds: number}} given
 */
async function measure({ player, figures, lotties, side, scale, seconds }) {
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
  const run = async (/** @type {number} */ length) => {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < length; ++frames) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / frames;
  };
  await run(1000);
  return run(1000 * seconds);
}

const browser = await launchBrowser();
const figures = Array.from({ length: count }, (_, i) => names[i % names.length]);
const lotties = names.map((name) => readFileSync(join(cwd, `${name}.json`), "utf8"));
const results = ["anima", "svg", "canvas"].map((player) => ({ player, least: Infinity, ink: 0 }));
for (let round = 0; round < rounds; ++round) {
  for (const result of results) {
    const page = await browser.newPage({ viewport: { width: 10 * side, height: 10 * side } });
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill({ path: files[pathname] ?? join(cwd, pathname) });
    });
    await page.goto("http://bench.test/index.html");
    const given = { player: result.player, figures, lotties, side, scale, seconds };
    result.least = Math.min(result.least, await page.evaluate(measure, given));
    /** @type {Uint8Array} */
    const pixels = PNG.sync.read(await page.screenshot()).data;
    result.ink = pixels.reduce((sum, byte) => sum + 255 - byte, 0);
    await page.close();
  }
}
await browser.close();

const [ours, ...rivals] = results;
console.log(`${count} figures of ${side} px, in milliseconds a frame`);
for (const { player, least, ink } of results) {
  // They are caught at different moments, so their pictures are only alike on the whole.
  if (!(Math.abs(ink / ours.ink - 1) < 0.1)) throw new Error(`${player} drew something else`);
  console.log(
    `${(player === "anima" ? "<anima-figure>" : `lottie-web, ${player}`).padEnd(20)}${least.toFixed(1).padStart(7)}`,
  );
}
console.log(`web ${(Math.min(...rivals.map(({ least }) => least)) / ours.least).toFixed(2)}`);
