// Games in real LÖVE, with the module of an installed prefix. OpenAL writes their sound to a file.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { prefix } from "../c/prefix.js";
import { anima, root, run, scratch } from "../support/program.js";

/** A copy of a game, to be played by a plan, with a folder for its assets. */
function copyOf(folder) {
  const game = join(scratch(), "my game");
  cpSync(join(root, folder), game, { recursive: true });
  cpSync(join(root, "tests/lua/love/conf.lua"), join(game, "conf.lua"));
  mkdirSync(join(game, "assets"), { recursive: true });
  return game;
}

/** Gives what it printed, a reader of its screenshots, and its loudest sample. */
function play(game, plan) {
  const cwd = scratch();
  const sound =
    "drivers = wave\nsample-type = int16\nchannels = stereo\n[wave]\nfile = heard.wav\n";
  writeFileSync(join(cwd, "openal.conf"), sound);
  const env = {
    ...process.env,
    PLAN: `local player = ... return { ${plan} }`,
    LUA_PATH: join(prefix, "share/anima/lua/?.lua;;"),
    ALSOFT_CONF: join(cwd, "openal.conf"),
    HOME: cwd,
  };
  const printed = run("xvfb-run", ["-a", "love", game], { cwd, env, timeout: 300_000 });
  const wav = readFileSync(join(cwd, "heard.wav"));
  let loudest = 0;
  for (let at = 100; at + 2 <= wav.length; at += 2)
    loudest = Math.max(loudest, wav.readInt16LE(at));
  return { printed, loudest: loudest / 32767, shot: (name) => pictureAt(join(cwd, name)) };
}

function pictureAt(path) {
  if (process.env.KEEP_SHOTS) cpSync(path, join(process.env.KEEP_SHOTS, path.split("/").at(-1)));
  const { width, data } = PNG.sync.read(readFileSync(path));
  const at = (x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)];
  const count = (wanted, [left, top, right, bottom]) => {
    let found = 0;
    for (let y = top; y < bottom; ++y)
      for (let x = left; x < right; ++x) found += wanted(...at(x, y));
    return found;
  };
  return { at, count };
}

const shoot = (frame, name) => `[${frame}] = function() player.shoot "${name}" end,`;
const bright = (r, g, b) => r + g + b > 300;

test("the manual's first game shows its moth, from a .love archive", () => {
  const game = copyOf("tests/lua/love/first");
  writeFileSync(join(game, "assets/mine.toml"), "[needs]\nvoices = 'coin'\n");
  run("zip", ["-qr", "../game.love", "."], { cwd: game });
  const { shot } = play(join(game, "../game.love"), shoot(55, "moth.png"));
  const near = shot("moth.png").count(bright, [60, 20, 180, 140]);
  assert.ok(near > 500, `${near} pixels`);
  assert.equal(shot("moth.png").count(bright, [0, 0, 640, 360]), near);
});

test("a pack loads from within an archive, and its cue is heard", () => {
  const game = copyOf("tests/lua/love/first");
  const main = readFileSync(join(game, "main.lua"), "utf8");
  writeFileSync(
    join(game, "main.lua"),
    main.replace('"assets"', '"assets/all.anima"').replace("wake", "release"),
  );
  anima(["pack", "moth", "-o", join(game, "assets/all.anima")]);
  run("zip", ["-qr", "../game.love", "."], { cwd: game });
  const plan = `real_time = true, [50] = function() end, ${shoot(5, "packed.png")}`;
  const { shot, loudest } = play(join(game, "../game.love"), plan);
  assert.ok(shot("packed.png").count(bright, [60, 20, 180, 140]) > 400);
  assert.ok(loudest > 0.02, `${loudest}`);
});

test("blends, masks and a transform give the right pixels, and a saved file shows", () => {
  const game = copyOf("tests/lua/love/pictures");
  const toys = join(game, "assets/toys.toml");
  cpSync(join(root, "tests/c/toys.toml"), toys);
  const save = (from, to) => `function()
    local text = io.open([[${toys}]]):read "*a":gsub("${from}", "${to}")
    local file = io.open([[${toys}]], "w") file:write(text) file:close() love.timer.sleep(0.3) end,`;
  const plan = `${shoot(1, "before.png")} [2] = ${save("#ff0000", "bleu")} [4] = ${save("bleu", "blue")}`;
  const { shot, printed } = play(game, plan + shoot(6, "after.png"));
  const { at, count } = shot("before.png");
  const assertNear = (pixel, wanted) =>
    assert.ok(
      wanted.every((value, i) => Math.abs(pixel[i] - value) <= 2),
      `${pixel}, not ${wanted}`,
    );

  // Half red over mid grey, by the formulas of CSS; and then LÖVE's own blend mode again.
  assertNear(at(70, 20), [191, 64, 64]);
  assertNear(at(120, 20), [255, 128, 128]);
  assertNear(at(170, 20), [128, 64, 64]);
  assertNear(at(220, 20), [191, 128, 128]);
  assertNear(at(20, 20), [255, 255, 255]);
  assert.equal(
    count((r, g) => r > 200 && g < 50, [0, 60, 100, 160]),
    20 * 20,
  );

  // A unit circle at 100 times its size is still round, and its edge still one pixel wide.
  const around = [280, 80, 520, 320];
  assert.ok(Math.abs(count((r) => r < 64, around) - Math.PI * 100 ** 2) < 150);
  assert.ok(count((r) => r > 4 && r < 123, around) < 2 * Math.PI * 100 * 1.2);

  assert.match(printed, /toys\.toml:\d+.*bleu/s);
  assertNear(shot("after.png").at(30, 110), [0, 0, 255]);
});

test("Fireflies can be played", () => {
  const plan = `${shoot(60, "start.png")}
    [61] = function() player.press "right" end,
    [85] = function() player.press "x" end,
    [150] = function() player.press "space" player.shoot "running.png" end,
    [170] = function() player.shoot "jumping.png" end, ${shoot(1210, "over.png")}`;
  const { shot } = play(copyOf("examples/love"), plan);
  const shirt = (r, g, b) => r < 90 && g > 120 && b > 190;
  const yellow = (r, g, b) => r > 240 && g > 210 && b < 140;
  const ring = (name) => shot(name).count(bright, [570, 10, 630, 70]);
  const digits = (name) => shot(name).count(yellow, [10, 10, 80, 60]);

  assert.ok(shot("start.png").count(shirt, [290, 200, 350, 300]) > 100);
  assert.ok(shot("jumping.png").count(shirt, [320, 100, 440, 215]) > 100);
  assert.ok(digits("start.png") > 50 && digits("jumping.png") !== digits("start.png"));
  assert.ok(ring("start.png") > ring("jumping.png") && ring("over.png") === 0);
  assert.ok(shot("over.png").count(bright, [200, 90, 440, 130]) > 500);
});
