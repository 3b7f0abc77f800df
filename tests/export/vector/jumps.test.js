import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { anima, root, scratch } from "../../support/program.js";
import {
  difference,
  looksLike,
  premultiplied,
  readJson,
  readPng,
  screenshot,
  side,
} from "../pictures.js";
import { openInLottieWeb, playInLottieWeb, playInRlottie, playSvg } from "../players.js";

const browser = await launchBrowser();
after(() => browser.close());

function exportLamp(extension, clip, ...flags) {
  const path = join(scratch(), `lamp.${extension}`);
  const lamp = ["lamp", "-l", join(root, "tests/export/vector/jumps.toml"), "--clip", clip];
  anima(["render", ...lamp, "--size", side, "--scale", 20, ...flags, "-o", path]);
  return path;
}

function assertShowsFlick(shown, times) {
  times.forEach((time, i) => {
    const expected = premultiplied(readPng(exportLamp("png", "flick", "--time", time)).data);
    const measured = JSON.stringify(difference(shown[i], expected));
    assert.ok(looksLike(shown[i], expected), `at ${time} s: ${measured}`);
  });
}

/** Within a millisecond on both sides of a jump of each kind, and exactly on one. */
const besideJumps = [0.199, 0.2, 0.3325, 0.3335, 0.5095, 0.5105, 0.7035, 0.7045];

test("lottie-web holds each value until its jump", async () => {
  const lottie = readJson(exportLamp("json", "flick"));
  const frames = besideJumps.map((time) => time * 30);
  assertShowsFlick(await playInLottieWeb(browser, "svg", lottie, frames), besideJumps);
});

test("in lottie-web the lamp is never between its two places", async () => {
  const page = await openInLottieWeb(browser, "svg", readJson(exportLamp("json", "flick")));
  const places = await page.evaluate(() =>
    Array.from({ length: 2000 }, (_, i) => {
      window.player.goToAndStop(15.2 + i / 10_000, true);
      return window.player.renderer.elements.at(-1).finalTransform.mProp.p.v[0];
    }),
  );
  assert.deepEqual([...new Set(places)], [side / 2, side / 2 + 2 * 20]);
});

test("rlottie holds them too", () => {
  const frames = [5, 6, 15, 16, 21, 22];
  const shown = playInRlottie(readJson(exportLamp("json", "flick")), frames);
  assertShowsFlick(
    shown,
    frames.map((frame) => frame / 30),
  );
});

test("an SVG holds each value until its jump", async () => {
  assertShowsFlick(await playSvg(browser, exportLamp("svg", "flick"), besideJumps), besideJumps);
});

test("smooth motion gets no held keys", () => {
  assert.doesNotMatch(readFileSync(exportLamp("json", "drift"), "utf8"), /"h":1}/);
  assert.match(readFileSync(exportLamp("json", "flick"), "utf8"), /"h":1}/);
});

test("lottie-web finds each cue by its own name", async () => {
  const lottie = readJson(exportLamp("json", "flick"));
  assert.equal(lottie.markers.at(-1).cm, "2nd step");
  const page = await openInLottieWeb(browser, "svg", lottie);
  const names = ["sfx:step", "2", "null", "1e999", '{"name":"other"}', "2nd step"];
  const found = await page.evaluate(
    (all) => all.map((name) => window.player.getMarkerData(name)?.time),
    names,
  );
  assert.deepEqual(found, [3, 6, 9, 12, 15, 18]);
});

test("an SVG keeps its gradients beside a hidden one that has the same", async () => {
  const svg = (...call) => readFileSync(exportLamp("svg", ...call), "utf8");
  const shown = svg("flick", "--time", 0.1);
  const others = [svg("drift"), svg("flick"), svg("flick", "--time", 0.15)].join("");
  const page = await browser.newPage();
  await page.setContent(`<body style="margin: 0"><div hidden>${others}</div>${shown}`);
  assertShowsFlick([await screenshot(page)], [0.1]);
  const ids = await page.$$eval("[id]", (all) => all.map((element) => element.id));
  assert.equal(new Set(ids).size, 8);
});
