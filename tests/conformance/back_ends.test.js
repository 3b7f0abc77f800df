// The same scenes (scenes.cpp) through every back end, each against Cairo's picture.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { difference, readJson, side, splitFrames } from "../export/pictures.js";
import { playInLottieWeb, playInRlottie, playSvg } from "../export/players.js";
import { launchBrowser } from "../support/browser.js";
import { build, root, run, scratch } from "../support/program.js";

const frames = [0, 13, 28];
const folder = scratch();
const call = [join(root, "tests/export/kite.toml"), folder, side, ...frames];
const scenes = run(join(build, "bin/draw_scenes"), call).trim().split("\n");

const browser = await launchBrowser();
after(() => browser.close());

const fileOf = (scene, extension) => join(folder, `${scene}.${extension}`);
const drawnBy = (backEnd) => (scene) => splitFrames(readFileSync(fileOf(scene, backEnd)));
const lottieOf = (scene) => readJson(fileOf(scene, "lottie"));

async function playInGallery(scene) {
  const page = await browser.newPage();
  for (const name of ["data", "paint"]) {
    await page.addScriptTag({ path: join(root, `web/page/${name}.js`) });
  }
  const paint = ([text, numbers, size]) => {
    /* global Take, paintTake */
    const drawing = JSON.parse(text);
    const take = new Take(drawing, drawing.takes[0]);
    const context = new window.OffscreenCanvas(size, size).getContext("2d");
    return numbers.map((frame) => {
      context.fillStyle = "black";
      context.fillRect(0, 0, size, size);
      paintTake(context, take, frame, { x: size / 2, y: size / 2, scale: size / 4 });
      return context.getImageData(0, 0, size, size).data.join();
    });
  };
  const shown = await page.evaluate(paint, [
    readFileSync(fileOf(scene, "gallery"), "utf8"),
    frames,
    side,
  ]);
  await page.close();
  return shown.map((levels) => Uint8Array.from(levels.split(",")));
}

/** Each block of 8 × 8 pixels, which is one tile of the dither, as a pixel of its brightness. */
function blockBrightness(rgba) {
  const sums = new Float64Array((side / 8) ** 2);
  for (let i = 0; i < side * side; ++i) {
    const block = Math.floor(i / side / 8) * (side / 8) + Math.floor((i % side) / 8);
    sums[block] +=
      (0.2126 * rgba[4 * i] + 0.7152 * rgba[4 * i + 1] + 0.0722 * rgba[4 * i + 2]) / 64;
  }
  return Uint8Array.from([...sums].flatMap((level) => [Math.round(level), 0, 0, 0]));
}

const times = frames.map((frame) => frame / 30);
/**
 * `mean` is in levels of 255, and `wrong` counts pixels that are plainly off. SDL's software
 * renderer and rlottie round each blend down, which darkens a halo by a level or two.
 */
const backEnds = {
  "32-bit pixels": { show: drawnBy("pixels") },
  "1-bit pixels": { show: drawnBy("one_bit"), seen: blockBrightness, mean: 3 },
  "the mesh on OpenGL": { show: drawnBy("opengl"), mean: 1.5, wrongInCrowd: 150 },
  "the SDL canvas": { show: drawnBy("sdl"), mean: 2.5 },
  "SVG in Chromium": { show: (scene) => playSvg(browser, fileOf(scene, "svg"), times) },
  "lottie-web": { show: (scene) => playInLottieWeb(browser, "svg", lottieOf(scene), frames) },
  rlottie: { show: (scene) => playInRlottie(lottieOf(scene), frames), mean: 2.5 },
  "the gallery": { show: playInGallery },
};

/** The crowd is full of lines that are finer than a pixel, which no two back ends shade alike. */
function assertAlike(shown, expected, backEnd, scene) {
  const { seen = (rgba) => rgba, mean = 1, wrongInCrowd = 12 } = backEnd;
  const most = scene === "crowd" ? { mean: 2 * mean, wrong: wrongInCrowd } : { mean, wrong: 12 };
  assert.equal(shown.length, frames.length);
  frames.forEach((frame, i) => {
    const off = difference(seen(shown[i]), seen(expected[i]));
    const alike = off.mean < most.mean && off.wrong <= most.wrong;
    assert.ok(alike, `${scene} at frame ${frame}: ${JSON.stringify(off)}`);
  });
}

for (const [name, backEnd] of Object.entries(backEnds)) {
  for (const scene of scenes) {
    test(`${name} draws ${scene}`, async () =>
      assertAlike(await backEnd.show(scene), drawnBy("cairo")(scene), backEnd, scene));
  }
}

test("OpenGL shows the rasteriser's own picture", () => {
  for (const scene of scenes) {
    const limits = backEnds["the mesh on OpenGL"];
    assertAlike(drawnBy("opengl")(scene), drawnBy("pixels")(scene), limits, scene);
  }
});

test("a back end that kept only the first frame's outlines and fills would fail", () => {
  assert.deepEqual(scenes, ["kite_sway", "crowd", "fills", "outlines", "depths"]);
  for (const scene of ["fills", "outlines", "depths"]) {
    const [first, ...later] = drawnBy("cairo")(scene);
    for (const frame of later) assert.ok(difference(first, frame).mean > 5, scene);
  }
});
