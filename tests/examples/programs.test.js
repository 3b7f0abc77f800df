// The small examples and the game's own program, run on SDL's drivers that need no device.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { pixel } from "./bitmap.js";
import { anima, attempt, build, root, run, scratch } from "../support/program.js";

const bin = (name) => join(build, "bin", name);
const env = { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };

/** Starts a program whose every frame SDL saves as a file. */
function watch(t, name, args) {
  const cwd = scratch();
  const child = spawn(bin(name), args, { cwd, env: { ...env, SDL_VIDEO_DUMMY_SAVE_FRAMES: "1" } });
  t.after(() => child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));

  /** The first frame begun after this call. The newest file may be half written. */
  async function frame() {
    const files = () => readdirSync(cwd).sort();
    files().forEach((file) => rmSync(join(cwd, file)));
    while (files().length < 2) {
      assert.equal(child.exitCode ?? child.signalCode, null, stderr);
      await sleep(10);
    }
    return readFileSync(join(cwd, files()[0]));
  }

  return {
    frame,
    said: () => stderr,
    async until(holds) {
      for (let tries = 0; tries < 500; tries++) if (holds(await frame())) return;
      assert.fail(`${name} never came to ${holds}\n${stderr}`);
    },
    /** SDL turns the signal into its event for a closed window. */
    async close() {
      child.kill("SIGTERM");
      assert.deepEqual(await once(child, "exit"), [0, null]);
    },
  };
}

test("each small example is under 60 lines", () => {
  const files = readdirSync(join(root, "examples")).filter((name) => name.endsWith(".cpp"));
  assert.ok(files.length >= 5);
  for (const file of files) {
    const lines = readFileSync(join(root, "examples", file), "utf8").match(/\n/g).length;
    assert.ok(lines < 60, `${file} has ${lines}`);
  }
});

test("tweens: the ball eases across, waits and bounces back", () => {
  const lines = run(bin("example_tweens"), []).trimEnd().split("\n");
  const columns = lines.filter((line) => line[0] === "|").map((line) => line.indexOf("o") - 1);
  const inOutQuad = (t) => (t < 0.5 ? 2 * t * t : 1 - 2 * (1 - t) ** 2);
  const across = Array.from({ length: 10 }, (_, i) => Math.round(60 * inOutQuad((i + 1) / 10)));
  assert.deepEqual(columns.slice(0, 12), [...across, 60, 60]);
  assert.equal(columns.length, 30);
  assert.ok(columns.slice(13).some((column, i) => column > columns[12 + i]));
  assert.equal(columns.at(-1), 0);
  assert.deepEqual(
    lines.filter((line) => line[0] !== "|"),
    ["there", "and back"],
  );
});

test("one_bit: the Braille is the hare that `anima render --one-bit` draws", () => {
  const file = join(scratch(), "hare.png");
  const framing = ["--size", "128x96", "--scale", 34, "--background", "black"];
  anima(["render", "hare", "--one-bit", "--time", 0, ...framing, "-o", file]);
  const { data } = PNG.sync.read(readFileSync(file));

  const rows = run(bin("example_one_bit"), []).trimEnd().split("\n");
  assert.equal(rows.length, 24);
  rows.forEach((row) => assert.match(row, /^[\u2800-\u28ff]{64}$/));
  // Unicode numbers the dots down the left, down the right, then along the bottom.
  const bitOf = (x, y) => (y < 3 ? y + 3 * x : 6 + x);
  let [white, wrong] = [0, 0];
  for (let y = 0; y < 96; y++) {
    for (let x = 0; x < 128; x++) {
      const dot = (rows[y >> 2].charCodeAt(x >> 1) >> bitOf(x % 2, y % 4)) & 1;
      white += dot;
      wrong += dot ^ (data[4 * (128 * y + x)] >> 7);
    }
  }
  assert.ok(white > 500, `${white}`);
  assert.equal(wrong, 0);
});

/** The strength of one frequency in one channel, over a fifth of a second. */
function strength(samples, side, start, hertz) {
  let [real, imaginary] = [0, 0];
  for (let i = 0; i < 9600; i++) {
    const sample = samples[2 * (start * 48000 + i) + side];
    real += sample * Math.cos((2 * Math.PI * hertz * i) / 48000);
    imaginary += sample * Math.sin((2 * Math.PI * hertz * i) / 48000);
  }
  return Math.hypot(real, imaginary) / 4800;
}

test("voices: the chord rises from left to right", () => {
  const file = join(scratch(), "audio.raw");
  run(bin("example_voices"), [], {
    env: { ...env, SDL_AUDIODRIVER: "disk", SDL_DISKAUDIOFILE: file },
  });
  const all = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
  const samples = all.subarray(all.findIndex((sample) => sample !== 0) & ~1);
  const heard = (start, hertz) =>
    [0, 1].map((side) => strength(samples, side, start, hertz) > 0.02);
  assert.deepEqual(heard(0, 440), [true, false]);
  assert.deepEqual(heard(0, 550), [false, false]);
  assert.deepEqual(heard(0.25, 550), [true, true]);
  assert.deepEqual(heard(0.25, 660), [false, false]);
  assert.deepEqual(heard(0.5, 660), [false, true]);
});

test("window: the moth moves on the night, until the window is closed", async (t) => {
  const window = watch(t, "example_window", []);
  const first = await window.frame();
  assert.deepEqual(pixel(first, 5, 5), [20, 18, 40]);
  assert.ok(Math.max(...pixel(first, 240, 180)) > 120);
  await window.until((frame) => !frame.equals(first));
  await window.close();
});

test("live_reload: a save shows at once, and a broken one changes nothing", async (t) => {
  const file = join(scratch(), "ball.toml");
  const save = (fill) => {
    const part = `{ name = "body", shape = "orb", fill = "${fill}" }`;
    const figure = `[[figure]]\nname = "ball"\nclips = ["breathe"]\npart = [${part}]`;
    writeFileSync(`${file}.new`, `format = 1\n${figure}\n`);
    renameSync(`${file}.new`, file);
  };
  const middle = (frame) => pixel(frame, 180, 180).join();
  save("#ff0000");
  const window = watch(t, "example_live_reload", [file, "ball"]);
  assert.equal(middle(await window.frame()), "255,0,0");
  save("#00ff00");
  await window.until((frame) => middle(frame) === "0,255,0");
  save("greenish");
  await window.until(() => /ball\.toml:5:[^]*greenish/.test(window.said()));
  assert.equal(middle(await window.frame()), "0,255,0");
  await window.close();
});

test("updraft: the title's letters fade in, and closing the window ends it", async (t) => {
  const window = watch(t, "updraft", [join(scratch(), "updraft.save")]);
  const across = Array.from({ length: 260 }, (_, i) => 350 + i);
  await window.until((frame) => across.filter((x) => pixel(frame, x, 215)[0] > 200).length > 30);
  await window.close();
});

test("lamplight: the fox is redrawn when its SVG is saved", async (t) => {
  const assets = scratch();
  cpSync(join(root, "examples/lamplight/assets"), assets, { recursive: true });
  const window = watch(t, "lamplight", [assets]);
  const cheek = (frame) => pixel(frame, 192, 302);
  await window.until((frame) => cheek(frame)[0] > 2 * cheek(frame)[2]);
  const art = join(assets, "fox.svg");
  writeFileSync(`${art}.new`, readFileSync(art, "utf8").replaceAll("#f08a3c", "#00ff00"));
  renameSync(`${art}.new`, art);
  await window.until((frame) => cheek(frame)[1] > 3 * cheek(frame)[0]);
  await window.close();
});

test("a wrong argument gives a reason", () => {
  for (const [name, args, reason] of [
    ["example_voices", ["kazoo"], /no voice is named kazoo/],
    ["example_live_reload", [], /usage: /],
    ["example_live_reload", [join(scratch(), "gone.toml"), "ball"], /gone\.toml/],
    ["example_live_reload", [join(root, "tests/data/firefly.toml"), "owl"], /no figure .* owl/],
    ["lamplight", ["--fast"], /usage: lamplight/],
    ["lamplight", [join(scratch(), "gone")], /gone/],
    ["updraft", ["--fast"], /usage: updraft/],
  ]) {
    const { status, stderr } = attempt(bin(name), args, { env });
    assert.ok(status > 0, name);
    assert.match(stderr, reason);
  }
});
