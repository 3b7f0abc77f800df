// Other people's players of our vector files, and the gallery's painter. Each gives the
// premultiplied RGBA of some frames.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { build, root, run, scratch } from "../support/program.js";
import { premultiplied, side, splitFrames } from "./pictures.js";

const columns = 6;

/** A page of squares, each with that HTML in it. Many files share a page, and so its screenshots. */
async function pageOfCells(browser, contents) {
  const viewport = {
    width: side * Math.min(contents.length, columns),
    height: side * Math.ceil(contents.length / columns),
  };
  const page = await browser.newPage({ viewport });
  const cells = contents.map((html) => `<div class="cell">${html}</div>`);
  await page.setContent(`<style>
    body { margin: 0; display: flex; flex-wrap: wrap }
    .cell { width: ${side}px; height: ${side}px; overflow: hidden }
    .anima-add { mix-blend-mode: plus-lighter }
  </style>${cells.join("")}`);
  return page;
}

/** For each of so many cells, its picture at each moment. It closes the page. */
async function screenshots(page, count, moments, goTo) {
  const shown = Array.from({ length: count }, () => []);
  for (const moment of moments) {
    await page.evaluate(goTo, moment);
    const whole = PNG.sync.read(await page.screenshot({ omitBackground: true }));
    shown.forEach((pictures, i) => {
      const cell = new PNG({ width: side, height: side });
      PNG.bitblt(whole, cell, side * (i % columns), side * Math.floor(i / columns), side, side);
      pictures.push(premultiplied(cell.data));
    });
  }
  await page.close();
  return shown;
}

/** A page whose `players` are lottie-web's, stopped. The first is also its `player`. */
export async function openInLottieWeb(browser, renderer, ...lotties) {
  const page = await pageOfCells(browser, Array(lotties.length).fill(""));
  await page.addScriptTag({ path: join(root, "node_modules/lottie-web/build/player/lottie.js") });
  await page.evaluate(
    (text) => {
      const cells = document.querySelectorAll(".cell");
      window.players = JSON.parse(text).map((options, i) =>
        window.lottie.loadAnimation({ ...options, container: cells[i] }),
      );
      [window.player] = window.players;
    },
    JSON.stringify(lotties.map((animationData) => ({ renderer, animationData, autoplay: false }))),
  );
  return page;
}

export async function playAllInLottieWeb(browser, renderer, lotties, frames) {
  const page = await openInLottieWeb(browser, renderer, ...lotties);
  return screenshots(page, lotties.length, frames, (frame) =>
    window.players.forEach((player) => player.goToAndStop(frame, true)),
  );
}

export const playInLottieWeb = async (browser, renderer, lottie, frames) =>
  (await playAllInLottieWeb(browser, renderer, [lottie], frames))[0];

/** The files are pasted into one page. `times` are in seconds. */
export async function playAllSvgs(browser, paths, times) {
  const page = await pageOfCells(
    browser,
    paths.map((path) => readFileSync(path, "utf8")),
  );
  return screenshots(page, paths.length, times, (seconds) => {
    for (const svg of document.querySelectorAll("svg")) {
      svg.pauseAnimations();
      svg.setCurrentTime(seconds);
    }
  });
}

export const playSvg = async (browser, path, times) =>
  (await playAllSvgs(browser, [path], times))[0];

/** A page with a canvas for each of the gallery's drawings, as text, and their first `takes`. */
export async function openInGallery(browser, drawings) {
  const canvas = `<canvas width="${side}" height="${side}"></canvas>`;
  const page = await pageOfCells(browser, Array(drawings.length).fill(canvas));
  for (const name of ["data", "paint"]) {
    await page.addScriptTag({ path: join(root, `web/page/${name}.js`) });
  }
  /* global Take, paintTake */
  await page.evaluate((texts) => {
    window.takes = texts.map((text) => JSON.parse(text)).map((all) => new Take(all, all.takes[0]));
  }, drawings);
  return page;
}

/** Over black, and four units wide. */
export async function playAllInGallery(browser, drawings, frames) {
  const page = await openInGallery(browser, drawings);
  return screenshots(page, drawings.length, frames, (frame) =>
    document.querySelectorAll("canvas").forEach((each, i) => {
      const [context, size] = [each.getContext("2d"), each.width];
      context.fillRect(0, 0, size, size);
      paintTake(context, window.takes[i], frame, { x: size / 2, y: size / 2, scale: size / 4 });
    }),
  );
}

/** rlottie draws only whole frames, so for those between the file is told in quarters. */
export function playInRlottie(lottie, frames) {
  const each = frames.every(Number.isInteger) ? 1 : 4;
  const isTime = (key, owner) => ["fr", "op"].includes(key) || (key === "t" && !owner.ty);
  const path = join(scratch(), "retimed.json");
  writeFileSync(
    path,
    JSON.stringify(lottie, function (key, value) {
      return isTime(key, this) ? value * each : value;
    }),
  );
  const call = [path, ...frames.map((frame) => frame * each)];
  return splitFrames(run(join(build, "bin/rlottie_player"), call, { encoding: "buffer" }));
}
