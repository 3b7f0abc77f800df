// The npm package in Node.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import * as scene from "../c/scene/scene.js";
import { anima, attempt, root, run } from "../support/program.js";
import { installed, project } from "./site.js";

const module = pathToFileURL(join(installed, "anima.js")).href;
const { buildMesh, listBounds, load, mix, rasterize } = await import(module);
const toys = await load(join(project, "toys.anima"));

const count = (pixels, rgba) =>
  new Uint32Array(pixels.slice().buffer).filter((pixel) => pixel === rgba).length;

test("the module and its WebAssembly keep to their size", () => {
  const zipped = (name) => gzipSync(readFileSync(join(installed, name)), { level: 9 }).length;
  const bytes = zipped("anima.js") + zipped("anima.wasm");
  // The aim is 100,000, which is not met: see docs/web.md. This keeps it from growing unseen.
  // Node's zlib gives up to 1% more than the gzip program.
  assert.ok(bytes < 150_000, `${bytes} bytes`);
});

test("the manual's example has the right types, and runs", () => {
  cpSync(join(root, "tests/web/manual.js"), join(project, "manual.js"));
  assert.match(run("node", ["manual.js"], { cwd: project }), /strike\n[^]*true\ntrue\n$/);

  const wrong = 'import { load } from "anima";\n(await load("a")).animator("b").update("soon");';
  writeFileSync(join(project, "wrong.ts"), wrong);
  const flags = "--noEmit --strict --checkJs --module nodenext --target es2022 manual.js wrong.ts";
  const tsc = attempt(join(root, "node_modules/.bin/tsc"), flags.split(" "), { cwd: project });
  assert.match(tsc.stdout, /^wrong\.ts\(2,\d+\): error TS2345[^\n]*\n$/);
});

test("the scene has the same poses and cues in Node as in C++", async () => {
  const printed = await scene.playInJavaScript({ module, pack: scene.pack, script: scene.script });
  scene.assertSameScene(printed, 1e-4);
});

test("halos, strokes, masks, gradients, forms and text are drawn as the desktop draws them", async () => {
  anima(["pack", "-o", "all.anima"], { cwd: project });
  const library = await load(readFileSync(join(project, "all.anima")));
  const figures = library.figures.filter((name) => /^(ui_|moth|jellyfish)/.test(name));
  let seen = 0;
  for (const name of figures) {
    const flags = "--size 128 --scale 16 -o one.png";
    anima(["render", name, ...flags.split(" ")], { cwd: project });
    const expected = PNG.sync.read(readFileSync(join(project, "one.png"))).data;
    const figure = library.animator(name);
    for (const layer of figure.layers) figure.layer(layer).stop();
    figure.draw({ x: 64, y: 64, scale: 16 });
    const pixels = rasterize(128, 128);
    const wanted = (at) => (at % 4 === 3 ? 1 : expected[at | 3] / 255) * expected[at];
    if (pixels.some((byte) => byte > 100)) ++seen;
    assert.equal(pixels.filter((byte, at) => Math.abs(byte - wanted(at)) > 4).length, 0, name);
  }
  assert.ok(seen > 5);
});

test("layers, paints, attachments, text and hit tests reach the runtime", () => {
  const tile = toys.animator("tile");
  tile.addLayer("extra", { mode: "add", mask: ["body"], weight: 0.5 }).play("slide");
  tile.attach("needle", "dot");
  tile.setPaint("face", "lime");
  const [cue] = tile.update(0.5);
  assert.deepEqual(
    [cue.name, cue.layer, cue.offset, cue.haptic[0].strength],
    ["bump", 1, 0.25, 0.75],
  );
  assert.deepEqual([tile.partAt(1.9, 0), tile.partAt(-0.1, 0)], ["body", null]);
  tile.draw({ x: 4, y: 8, scale: 4 });
  assert.deepEqual(listBounds(), [4, 4, 12, 12]);
  const pixels = rasterize(16, 16);
  assert.deepEqual([count(pixels, 0xffff0000), count(pixels, 0xff00ff00)], [16, 48]);

  const sign = toys.animator("sign");
  const width = () => (sign.draw(), [listBounds()[2], buildMesh()][0]);
  const short = width();
  sign.setText("label", 8080);
  assert.ok(width() > 3 * short);
  sign.clearText("label");
  assert.equal(width(), short);

  tile.clearPaint("face");
  tile.draw({ x: 4, y: 8, scale: 4 });
  assert.equal(count(rasterize(16, 16), 0xff00ff00), 0);
});

test("a machine's expressions round, and take remainders, as the manual says", async () => {
  const toml = `
    figure = [{ name = "dial", machine = "sums", part = [{ name = "body" }] }]
    [[machine]]
    name = "sums"
    inputs = { x = 0 }
    layer = [
      { name = "base", states = [{ name = "only" }] },
      { name = "rounded", weight = "(round(x) + 8) / 16", states = [{ name = "only" }] },
      { name = "wrapped", weight = "mod(x, 2) / 2", states = [{ name = "only" }] },
    ]`;
  writeFileSync(join(project, "dial.toml"), toml);
  anima(["pack", "-l", "dial.toml", "-o", "dial.anima"], { cwd: project });
  const dial = (await load(join(project, "dial.anima"))).animator("dial");
  const at = (x) => {
    dial.set("x", x);
    dial.update();
    return [dial.layer("rounded").weight * 16 - 8, dial.layer("wrapped").weight * 2];
  };
  assert.deepEqual([2.5, 5.25, -0.5, -3.25].flatMap(at), [3, 0.5, 5, 1.25, -1, 1.5, -3, 0.75]);
});

test("a state's sound has a cue at each end", () => {
  const tile = toys.animator("tile");
  const cuesAt = (power) => (tile.set("power", power), tile.update().map((cue) => cue.release));
  assert.deepEqual([cuesAt(1), cuesAt(0)], [[false], [true]]);
});

test("a held voice is mixed, changed and released", () => {
  const loudest = () => Math.max(...mix(4800).subarray(4800));
  const hum = toys.play("hum", { gain: 0.5 });
  assert.ok(Math.abs(loudest() - 0.2) < 0.01);
  hum.set("level", 0.5);
  assert.ok(Math.abs(loudest() - 0.1) < 0.01);
  hum.release();
  assert.equal(loudest(), 0);
  assert.equal(hum.playing, false);
});

test("bad input is an error that can be read, and the runtime goes on", async () => {
  const pack = readFileSync(join(project, "toys.anima"));
  await assert.rejects(load(join(project, "none.anima")), /cannot read .*none\.anima/);
  await assert.rejects(load(pack.subarray(0, 200)), /cut short/);
  await assert.rejects(load(new Uint8Array()), /empty/);
  await assert.rejects(load(7), /a URL or the bytes/);
  await assert.rejects(load(pack.map((byte, at) => byte ^ (at === 300))), /damaged/);

  const tile = toys.animator("tile");
  assert.throws(() => toys.animator("tiel"), /did you mean "tile"\?/);
  assert.throws(() => toys.animator("é".repeat(1e6)), /no figure "é/);
  assert.throws(() => tile.play(), /`clip` is a null pointer/);
  assert.throws(() => tile.set("power", "high"), /NaN/);
  assert.throws(() => rasterize(1e9, 1e9), /16,384/);
  tile.destroy();
  assert.throws(() => tile.update(), /no such animator/);
  assert.equal(toys.animator("tile").matrix("goal")[5], -4);
});
