// The platformer, played by scripts.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, attempt, build, root, run, scratch } from "../support/program.js";
import { pixel } from "./bitmap.js";

const game = join(build, "bin/lamplight");
const assets = join(root, "examples/lamplight/assets");
const climb = readFileSync(join(assets, "../climb.txt"), "utf8");

function scriptFile(script) {
  const file = join(scratch(), "script.txt");
  writeFileSync(file, script);
  return file;
}

function play(script, { from = assets, pictures = [] } = {}) {
  const env = { ...process.env, SDL_VIDEODRIVER: "offscreen" };
  const printed = run(game, [from, scriptFile(script), ...pictures], { env });
  const lines = [...printed.matchAll(/^([\d.]+) (.*)$/gm)];
  const isLevel = ([, , what]) => what.startsWith("loudest");
  const levels = new Map(lines.filter(isLevel).map(([, at, what]) => [+at, +what.split(" ")[1]]));
  return { events: lines.filter((line) => !isLevel(line)).map(([, , what]) => what), levels };
}

test("the assets pass the design checks", () => {
  assert.match(anima(["check", "-l", assets]), /\bfox\b/);
});

test("the climb gathers every ember, fights, and lights the beacon", () => {
  const { events } = play(climb);
  for (const event of ["embers 10", "struck", "beaten", "health 75"]) {
    assert.ok(events.includes(event), event);
  }
  assert.deepEqual(events.slice(-2), ["lit", "The beacon is lit"]);
});

test("neither Reduce Motion nor a pack changes the game", () => {
  const { events } = play(climb);
  const calm = play(`0.2 down 0.1\n0.4 choose 0.1\n0.6 up 0.1\n${climb}`);
  assert.deepEqual(calm.events, ["less motion", ...events]);

  const pack = join(scratch(), "lamplight.anima");
  anima(["pack", "-l", assets, "-o", pack]);
  assert.deepEqual(play(climb, { from: pack }), play(climb));
});

test("a fox that never strikes or jumps loses, and can start again", () => {
  const { events } = play("1 choose 0.1\n1.5 right 12\n15 choose 0.1\n15.5 right 1.3");
  assert.deepEqual(events.slice(-3), ["health 0", "The dark has won", "embers 1"]);
});

test("the wind is held, stands still in a pause, and is muted", () => {
  const pause = "1 choose 0.1\n3 pause 0.1\n5 pause 0.1\n";
  const { levels } = play(`${pause}7 pause 0.1\n7.2 up 0.1\n7.4 up 0.1\n7.6 choose 0.1\n8 pause 2`);
  const heard = [3, 4.5, 6.5, 9.5].map((time) => levels.get(time) > 0.001);
  assert.deepEqual(heard, [true, false, true, false]);
});

test("its triangles show the fox by night, and the beacon at dawn", () => {
  const folder = scratch();
  play(climb, { pictures: [folder, 80] });
  const [night, dawn] = [1, 15].map((n) => readFileSync(join(folder, `${n}.bmp`)));
  assert.deepEqual(pixel(night, 192, 302), [0xf0, 0x8a, 0x3c]);
  const [red, , blue] = pixel(night, 400, 150);
  assert.ok(blue > 1.5 * red);
  assert.ok(pixel(dawn, 100, 280)[0] > pixel(dawn, 100, 280)[2]);
  const column = Array.from({ length: 200 }, (_, y) => pixel(dawn, 521, y).join());
  assert.ok(column.includes([0xff, 0xf6, 0xd8].join()));
});

test("a line of a script that cannot be read is named", () => {
  const { status, stderr } = attempt(game, [assets, scriptFile("1 jump 0.1\n\n2 dance 1\n")]);
  assert.equal(status, 1);
  assert.match(stderr, /script\.txt:3: expected a time, a button and a length/);
});
