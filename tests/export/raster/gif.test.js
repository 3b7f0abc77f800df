import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { difference, exportKite, lengths, playInFfmpeg, side, still, sum } from "../pictures.js";

const dark = ["--background", "#14121f"];

test("delays add up to the length, and none is under two centiseconds", () => {
  for (const [clip, length] of Object.entries(lengths)) {
    for (const fps of [7, 30, 60]) {
      const { delays } = playInFfmpeg(exportKite("gif", clip, "--fps", fps));
      assert.equal(Math.round(sum(delays) * 100), Math.round(length * 100), `${clip} at ${fps}`);
      assert.ok(Math.min(...delays) >= 0.02, `${clip} at ${fps}`);
      assert.ok(Math.abs(delays.length - length * Math.min(fps, 50)) <= 1);
    }
  }
});

test("a loop repeats, and a one-shot plays once", () => {
  assert.ok(readFileSync(exportKite("gif", "kite_sway")).includes("NETSCAPE2.0\x03\x01\0\0"));
  assert.ok(!readFileSync(exportKite("gif", "kite_pop")).includes("NETSCAPE2.0"));
});

test("frames are those of anima render, on the gallery's dark", () => {
  const { frames } = playInFfmpeg(exportKite("gif", "kite_sway"));
  assert.equal(frames.length, 36);
  for (const i of [0, 11, 35]) {
    const { mean, wrong } = difference(frames[i], still("kite_sway", i / 30, ...dark));
    assert.ok(mean < 1.5 && wrong === 0, `frame ${i}: ${mean}, ${wrong}`);
  }
  assert.deepEqual([...frames[0].subarray(0, 4)], [0x14, 0x12, 0x1f, 255]);
});

test("a moving figure leaves no trail on a ground, not even a faint one", () => {
  const last = playInFfmpeg(exportKite("gif", "kite_dash")).frames.at(-1);
  const expected = still("kite_dash", lengths.kite_dash, ...dark);
  let bare = 0;
  for (let i = 0; i < last.length; i += 4) {
    if (expected.readUInt32BE(i) !== 0x14121fff) continue;
    assert.equal(last.readUInt32BE(i), 0x14121fff, `pixel ${i / 4}`);
    bare++;
  }
  assert.ok(bare > (side * side) / 2);
});

test("nor on a clear ground", () => {
  const gif = exportKite("gif", "kite_dash", "--background", "transparent");
  const last = playInFfmpeg(gif).frames.at(-1);
  const expected = still("kite_dash", lengths.kite_dash);
  for (let i = 3; i < last.length; i += 4) assert.equal(last[i], expected[i] < 128 ? 0 : 255);
});

test("a halo has no bands: every 4 by 4 patch of it averages to the true colour", () => {
  const shown = playInFfmpeg(exportKite("gif", "kite_sway")).frames[20];
  const expected = still("kite_sway", 20 / 30, ...dark);
  const alone = still("kite_sway", 20 / 30);
  let patches = 0;
  for (let y = 0; y < side; y += 4) {
    for (let x = 0; x < side; x += 4) {
      const patch = Array.from({ length: 16 }, (_, k) => 4 * ((y + (k >> 2)) * side + x + (k % 4)));
      const isGlow = (i) => alone.readUIntBE(i, 3) === 0xffb347 && alone[i + 3] > 0;
      if (!patch.every(isGlow)) continue;
      patches++;
      for (const c of [0, 1, 2]) {
        const off = sum(patch.map((i) => shown[i + c] - expected[i + c])) / 16;
        assert.ok(Math.abs(off) <= 2, `${off} at ${x}, ${y}`);
      }
    }
  }
  assert.ok(patches > 100);
});

test("frames that repeat cost next to nothing", () => {
  const size = (fps) => statSync(exportKite("gif", "kite_wait", "--fps", fps)).size;
  assert.ok(size(50) - size(1) < 50 * 30);
});

test("one bit is only black and white", () => {
  const [frame] = playInFfmpeg(exportKite("gif", "kite_sway", "--one-bit")).frames;
  const colors = new Set(Array.from({ length: side * side }, (_, i) => frame.readUInt32BE(4 * i)));
  assert.deepEqual(colors, new Set([0x000000ff, 0xffffffff]));
});
