import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { attempt, build } from "../../support/program.js";
import {
  difference,
  exportKite,
  playInFfmpeg,
  premultiplied,
  splitFrames,
  still,
  sum,
} from "../pictures.js";

function playApng(...call) {
  const path = exportKite("apng", ...call);
  const bytes = readFileSync(path);
  return { ...playInFfmpeg(path), plays: bytes.readUInt32BE(bytes.indexOf("acTL") + 8) };
}

function playWebp(...call) {
  const player = join(build, "bin/webp_player");
  const played = attempt(player, [exportKite("webp", ...call)], { encoding: "buffer" });
  assert.equal(played.status, 0);
  const { plays, ends } = JSON.parse(played.stderr);
  const delays = ends.map((end, i) => (end - (ends[i - 1] ?? 0)) / 1000);
  return { frames: splitFrames(played.stdout), delays, plays };
}

const differenceFrom = (frame, ...call) =>
  difference(premultiplied(frame), premultiplied(still(...call)));

for (const [format, play] of Object.entries({ APNG: playApng, WebP: playWebp })) {
  test(`${format}: a loop lasts its duration, for ever, with no doubled frame`, () => {
    const { frames, delays, plays } = play("kite_sway");
    assert.equal(plays, 0);
    assert.equal(frames.length, 36);
    assert.ok(Math.abs(sum(delays) - 1.2) < 0.001);
    for (const i of [0, 1, 17, 35]) {
      assert.ok(differenceFrom(frames[i], "kite_sway", i / 30).worst <= 1, `frame ${i}`);
    }
    assert.ok(difference(frames[35], frames[0]).wrong > 50);
  });

  test(`${format}: a one-shot plays once, until its last particle is gone`, () => {
    const { frames, delays, plays } = play("kite_pop", "--fps", 20);
    assert.equal(plays, 1);
    assert.ok(Math.abs(sum(delays) - 0.9) < 0.001);
    assert.ok(differenceFrom(frames[11], "kite_pop", 0.55).worst <= 1);
    assert.ok(differenceFrom(frames.at(-1), "kite_pop", 5).worst <= 1);
  });

  test(`${format}: a halo keeps its colour out to its faintest pixel`, () => {
    const frame = play("kite_sway").frames[9];
    const faint = [];
    for (let i = 0; i < frame.length; i += 4) {
      if (frame[i + 3] > 0 && frame[i + 3] < 4) faint.push(frame.readUIntBE(i, 3));
    }
    assert.ok(faint.length > 500);
    assert.ok(faint.filter((color) => color === 0xffb347).length > 0.98 * faint.length);
  });

  test(`${format}: a background shows, whether opaque or not`, () => {
    for (const color of ["teal", "#ff000080"]) {
      const { frames } = play("kite_sway", "--fps", 5, "--background", color);
      assert.ok(differenceFrom(frames[3], "kite_sway", 0.6, "--background", color).worst <= 1);
    }
  });
}

test("a lossy WebP is close", () => {
  const { frames } = playWebp("kite_sway", "--quality", 80, "--fps", 5);
  const { mean, worst } = differenceFrom(frames[3], "kite_sway", 0.6);
  assert.ok(mean < 3 && worst > 1, `${mean}, ${worst}`);
});
