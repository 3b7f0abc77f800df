// The built-in ui_* figures use most of what can be drawn. Their vector files are played in
// Chromium, against the frames that Anima draws itself.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { anima, scratch } from "../../support/program.js";
import { lottieErrors } from "../lottie_schema.js";
import { difference, framesInFfmpeg, premultiplied, readJson, side } from "../pictures.js";
import { playAllInLottieWeb, playAllSvgs } from "../players.js";

const browser = await launchBrowser();
after(() => browser.close());

/** What each figure's machine is told. */
const scripts = {
  ui_button: "0.1:hover=1 0.5:down=1 0.7:down=0 0.9:focus=1 1.3:enabled=0",
  ui_checkbox: "0.1:hover=1 0.25:checked=1 1.1:checked=0",
  ui_face: "0.1:mood=1 0.5:talking=1 0.5:look_x=0.8 0.9:mood=3 1.3:mood=2",
  ui_health_bar: "0.3:health=0.2 0.3:lost=0.8 0.3:hit",
  ui_progress_ring: "0.1:progress=0.3 0.5:busy=1 1.1:busy=0 1.1:progress=1",
  ui_score: "0.1:score=1289 0.3:gain 0.9:score=40.5",
  ui_speech_bubble: "0.1:thinking=1 0.7:thinking=0 0.7:lines=3 1.5:open=0",
  ui_toast: "0.1:show 0.7:warning=1 1.5:dismiss",
  ui_toggle: "0.1:on=1 1.1:on=0",
};
const names = Object.keys(scripts);
/** Anima's own frames are a fifth of a second apart, which is six of a Lottie file's. */
const [fps, lottieFrames] = [5, 6];

/** Makes each call for each format. `steps` are the numbers of Anima's frames to look at. */
function exported(calls, steps) {
  const folder = scratch();
  const files = (extension) => names.map((name) => join(folder, `${name}.${extension}`));
  for (const call of calls) {
    for (const [extension, ...flags] of [["svg"], ["json"], ["apng", "--fps", fps]]) {
      anima([
        "render",
        ...call,
        ...flags,
        "--size",
        side,
        "-o",
        join(folder, `{name}.${extension}`),
      ]);
    }
  }
  const drawn = framesInFfmpeg(files("apng"));
  const lotties = files("json").map(readJson);
  return {
    lotties,
    expected: drawn.map((all) => steps.map((step) => premultiplied(all[step]))),
    SVG: () =>
      playAllSvgs(
        browser,
        files("svg"),
        steps.map((step) => step / fps),
      ),
    Lottie: () =>
      playAllInLottieWeb(
        browser,
        "svg",
        lotties,
        steps.map((step) => step * lottieFrames),
      ),
  };
}

const runOf = (name) => [
  name,
  "--duration",
  2,
  ...scripts[name].split(" ").flatMap((change) => ["--set", change]),
];
const shows = {
  demonstrations: exported([[...names, "--duration", 6]], [1, 3, 5, 7, 9, 11, 14, 17, 22, 27]),
  machines: exported(names.map(runOf), [1, 2, 3, 4, 6, 8]),
};

// Chromium lets a curved edge stray by a third of a pixel, so no pixel may be half wrong.
for (const [show, { expected, lotties, ...players }] of Object.entries(shows)) {
  for (const [format, play] of Object.entries(players)) {
    test(`their ${show} play in ${format} as Anima draws them`, async () => {
      const faults = (await play()).flatMap((pictures, i) =>
        pictures.flatMap((picture, moment) => {
          const off = difference(picture, expected[i][moment]);
          return off.mean < 1.5 && off.worst < 128 ? [] : [{ name: names[i], moment, ...off }];
        }),
      );
      assert.deepEqual(faults, []);
    });
  }

  test(`their ${show} move, and are valid Lottie`, () => {
    for (const [i, [first, ...later]] of expected.entries()) {
      assert.ok(
        later.some((frame) => difference(first, frame).wrong > 100),
        names[i],
      );
      assert.deepEqual(lottieErrors(lotties[i]), [], names[i]);
    }
  });
}

test("no interface figure is left out", () => {
  const all = JSON.parse(anima(["list", "--json"])).figures.map(({ name }) => name);
  assert.deepEqual(all.filter((name) => name.startsWith("ui_")).sort(), names);
});
