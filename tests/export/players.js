// Other people's players of our vector files. Each gives the premultiplied RGBA of some frames.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, root, run, scratch } from "../support/program.js";
import { screenshot, side, splitFrames } from "./pictures.js";

/** A page whose `player` is lottie-web's, stopped. */
export async function openInLottieWeb(browser, renderer, animationData) {
  const page = await browser.newPage();
  await page.setContent(`<body style="margin: 0; width: ${side}px; height: ${side}px">`);
  await page.addScriptTag({ path: join(root, "node_modules/lottie-web/build/player/lottie.js") });
  await page.evaluate(
    (text) => {
      window.player = window.lottie.loadAnimation({
        ...JSON.parse(text),
        container: document.body,
      });
    },
    JSON.stringify({ renderer, animationData, autoplay: false }),
  );
  return page;
}

async function screenshots(page, moments, goTo) {
  const shown = [];
  for (const moment of moments) {
    await page.evaluate(goTo, moment);
    shown.push(await screenshot(page));
  }
  await page.close();
  return shown;
}

export async function playInLottieWeb(browser, renderer, lottie, frames) {
  const page = await openInLottieWeb(browser, renderer, lottie);
  return screenshots(page, frames, (frame) => window.player.goToAndStop(frame, true));
}

/** `times` are in seconds. */
export async function playSvg(browser, path, times) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path).href);
  return screenshots(page, times, (seconds) => {
    document.documentElement.pauseAnimations();
    document.documentElement.setCurrentTime(seconds);
  });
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
