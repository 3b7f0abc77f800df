import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { assertShows, exportKite, looksLike, premultiplied, readJson, still } from "../pictures.js";
import { lottieErrors } from "../lottie_schema.js";
import { playInLottieWeb, playInRlottie } from "../players.js";

const browser = await launchBrowser();
after(() => browser.close());

const lottieOf = (...call) => readJson(exportKite("json", ...call));

const players = {
  "lottie-web in SVG": (...call) => playInLottieWeb(browser, "svg", ...call),
  "lottie-web on a canvas": (...call) => playInLottieWeb(browser, "canvas", ...call),
  rlottie: playInRlottie,
};

for (const [name, play] of Object.entries(players)) {
  const assertPlays = async (clip, frames, ...flags) => {
    const shown = await play(lottieOf(clip, ...flags), frames);
    frames.forEach((frame, i) => assertShows(shown[i], clip, frame / 30, ...flags));
  };

  test(`${name} shows a loop's frames`, () => assertPlays("kite_sway", [0, 9, 18, 27, 35]));
  test(`${name} shows what lies between them`, () => assertPlays("kite_sway", [0.5, 17.25, 35.5]));
  test(`${name} shows a burst`, () => assertPlays("kite_pop", [4, 8.5, 12, 16.5, 24]));
  test(`${name} shows a background`, () => assertPlays("kite_pop", [14], "--background", "teal"));

  test(`${name} ends a one-shot on its last pose`, async () => {
    const lottie = lottieOf("kite_dash");
    const [last] = await play(lottie, [lottie.op - 1]);
    assertShows(last, "kite_dash", 5);
  });
}

test("the comparison can tell half a frame", () => {
  const [a, b] = [17, 17.5].map((frame) => premultiplied(still("kite_sway", frame / 30)));
  assert.ok(!looksLike(a, b));
});

test("it is valid against the schema", () => {
  for (const clip of ["kite_sway", "kite_pop"]) {
    assert.deepEqual(lottieErrors(lottieOf(clip, "--background", "teal")), []);
  }
  assert.notDeepEqual(lottieErrors({ ...lottieOf("kite_pop"), fr: "fast" }), []);
});

test("a loop lasts its duration at any rate, and a one-shot at most a frame more", () => {
  for (const fps of [7, 24, 60]) {
    const loop = lottieOf("kite_sway", "--fps", fps);
    assert.ok(Math.abs(loop.op / loop.fr - 1.2) < 1e-5);
    const once = lottieOf("kite_pop", "--fps", fps);
    assert.ok(once.op / once.fr >= 0.9 && once.op / once.fr <= 0.9 + 1.001 / fps);
  }
});

test("cues are markers", () => {
  assert.deepEqual(lottieOf("kite_pop").markers, [{ cm: "pop", tm: 9, dr: 0 }]);
});
