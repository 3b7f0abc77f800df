// The same scenes through every back end. Each of features.js is held to resvg's picture of its
// SVG, and the others (scenes.cpp) to Cairo's picture of their draw list.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Resvg } from "@resvg/resvg-js";
import { lottieErrors } from "../export/lottie_schema.js";
import { difference, framesInFfmpeg, readJson, side, splitFrames } from "../export/pictures.js";
import {
  openInGallery,
  playAllInGallery,
  playAllInLottieWeb,
  playAllSvgs,
  playInRlottie,
} from "../export/players.js";
import { launchBrowser } from "../support/browser.js";
import { build, root, run, scratch } from "../support/program.js";
import { featureLibrary, features } from "./features.js";

const frames = [0, 13, 28];
const times = frames.map((frame) => frame / 30);
const folder = scratch();
copyFileSync(join(root, "tests/export/kite.toml"), join(folder, "kite.toml"));
writeFileSync(join(folder, "features.toml"), featureLibrary());
const call = [folder, side, ...frames];
const scenes = run(join(build, "bin/draw_scenes"), call).trim().split("\n");

const browser = await launchBrowser();
after(() => browser.close());

const fileOf = (scene, extension) => join(folder, `${scene}.${extension}`);
const filesOf = (extension) => scenes.map((scene) => fileOf(scene, extension));
const drawnBy = (backEnd) => filesOf(backEnd).map((path) => splitFrames(readFileSync(path)));

const font = { loadSystemFonts: false, fontFiles: ["/usr/share/fonts/truetype/tuffy/Tuffy.ttf"] };
const inResvg = (svg) => new Resvg(svg, { font }).render().pixels;

/** A square picture, with each block of `size` pixels a side as one pixel of their mean colour. */
function shrunk(rgba, size) {
  const width = Math.sqrt(rgba.length / 4);
  const sums = new Float32Array(rgba.length / size ** 2);
  for (let i = 0; i < width * width; ++i) {
    const block = Math.floor(i / width / size) * (width / size) + Math.floor((i % width) / size);
    for (let k = 0; k < 4; ++k) sums[4 * block + k] += rgba[4 * i + k] / size ** 2;
  }
  return new Uint8ClampedArray(sums);
}

/** Drawn at three times the size, since resvg shades an edge in only a few steps. */
function pictureOf({ svg, added }, time) {
  const size = 3 * side;
  const draw = (elements) =>
    inResvg(`<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}">
      <rect width="100%" height="100%"/>
      <g transform="scale(${size / 4}) translate(2 2)">${elements}</g></svg>`);
  const picture = draw(svg(time));
  if (!added) return shrunk(picture, 3);
  const sum = draw(added(time)).map((light, i) => Math.min(picture[i] + light, 255));
  return shrunk(sum, 3);
}

const references = drawnBy("cairo").map((cairo, i) =>
  features[scenes[i]] ? times.map((time) => pictureOf(features[scenes[i]], time)) : cairo,
);
const ours = drawnBy("pixels");

/** One pixel for each tile of a dither. */
const tileColors = (rgba) => shrunk(rgba, 8);
const tileBrightness = (rgba) =>
  tileColors(rgba).map((level, i, all) =>
    i % 4 === 0 ? 0.2126 * level + 0.7152 * all[i + 1] + 0.0722 * all[i + 2] : 0,
  );

/** It lets the edge of a stroke stray by a third of a pixel. */
const inChromium = { wrong: 24 };
const overlappingGroups = ["groups", "blended_groups"];
const blends = ["add", "multiply", "screen", "blend_in_a_mask", "blended_groups"];

/**
 * `show` gives the frames of every scene. `mean` is in levels of 255, and `wrong` counts pixels
 * that are plainly off. `lacks` are the scenes that the manual says it cannot draw. SDL's software
 * renderer and rlottie round each blend down, which darkens a halo by a level or two, and in rlottie
 * so does each matte.
 */
const backEnds = {
  "32-bit pixels": { show: () => ours },
  "1-bit pixels": { show: () => drawnBy("one_bit"), against: ours, seen: tileBrightness, mean: 3 },
  GIF: {
    show: () => framesInFfmpeg(filesOf("gif")).map((all) => frames.map((frame) => all[frame])),
    against: ours,
    seen: tileColors,
    mean: 3,
  },
  "the mesh on OpenGL": {
    show: () => drawnBy("opengl"),
    mean: 1.5,
    wrongInCrowd: 150,
    lacks: overlappingGroups,
  },
  "the SDL canvas": { show: () => drawnBy("sdl"), mean: 2.5 },
  "a still SVG in resvg": {
    show: () =>
      scenes.map((scene) =>
        frames.map((frame) => inResvg(readFileSync(fileOf(scene, `${frame}.svg`)))),
      ),
    lacks: ["add"],
  },
  "SVG in Chromium": { show: () => playAllSvgs(browser, filesOf("svg"), times), ...inChromium },
  "lottie-web": {
    show: () => playAllInLottieWeb(browser, "svg", filesOf("lottie").map(readJson), frames),
    ...inChromium,
  },
  rlottie: {
    show: () => filesOf("lottie").map((path) => playInRlottie(readJson(path), frames)),
    mean: 2.5,
    meanInMasks: 4.5,
    lacks: [...blends, "squashed_strokes", "dashes", "trim_of_contours_and_dashes"],
  },
  "the gallery": {
    ...inChromium,
    show: () =>
      playAllInGallery(
        browser,
        filesOf("gallery").map((path) => readFileSync(path, "utf8")),
        frames,
      ),
  },
};

/** The crowd is full of lines that are finer than a pixel, which no two back ends shade alike. */
function assertAlike(shown, expected, backEnd, scene) {
  const { seen = (rgba) => rgba, mean = 1, wrong = 12, wrongInCrowd = 12 } = backEnd;
  const most = scene === "crowd" ? { mean: 2 * mean, wrong: wrongInCrowd } : { mean, wrong };
  if (scene.endsWith("masks")) most.mean = backEnd.meanInMasks ?? mean;
  assert.equal(shown.length, frames.length);
  frames.forEach((frame, i) => {
    const off = difference(seen(shown[i]), seen(expected[i]));
    const alike = off.mean < most.mean && off.wrong <= most.wrong;
    assert.ok(alike, `${scene} at frame ${frame}: ${JSON.stringify(off)}`);
  });
}

for (const [name, backEnd] of Object.entries(backEnds)) {
  const { show, against = references, lacks = [] } = backEnd;
  let shown;
  for (const [i, scene] of scenes.entries()) {
    if (lacks.includes(scene)) continue;
    test(`${name} draws ${scene}`, async () =>
      assertAlike((await (shown ??= show()))[i], against[i], backEnd, scene));
  }
}

test("OpenGL shows the rasteriser's own picture", () => {
  for (const [i, shown] of drawnBy("opengl").entries()) {
    if (overlappingGroups.includes(scenes[i])) continue;
    assertAlike(shown, ours[i], backEnds["the mesh on OpenGL"], scenes[i]);
  }
});

test("the pages find the part at a point of a stroke, and none where a mask cuts it", async () => {
  const page = await openInGallery(browser, [readFileSync(fileOf("masks", "gallery"), "utf8")]);
  /* global partAt */
  const partsAt = (points) => {
    const context = document.querySelector("canvas").getContext("2d");
    const camera = { x: 0, y: 0, scale: 1 };
    return points.map(([x, y]) => partAt(context, window.takes[0], 30, camera, { x, y }));
  };
  const expected = [
    [-0.4, -1, "pupil"],
    [-1.5, -1, "eye"],
    [0.1, -1, null],
    [0.5, -1, null],
    [1.5, -1, "plate"],
    [-1.6, 1, "track"],
    [-0.8, 1, "level"],
    [-0.8, 1.7, null],
  ];
  assert.deepEqual(
    await page.evaluate(partsAt, expected),
    expected.map(([, , part]) => part),
  );
});

test("each Lottie file is valid against the schema", () => {
  for (const path of filesOf("lottie")) assert.deepEqual(lottieErrors(readJson(path)), [], path);
});

test("every scene is drawn, and a back end that showed only its first frame would fail", () => {
  const others = ["kite_sway", "crowd", "fills", "outlines", "depths"];
  assert.deepEqual(new Set(scenes), new Set([...others, ...Object.keys(features)]));
  for (const [i, [first, ...later]] of references.entries()) {
    for (const frame of later) assert.ok(difference(first, frame).wrong > 50, scenes[i]);
  }
});
