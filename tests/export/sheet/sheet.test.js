import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { anima, root, scratch } from "../../support/program.js";
import {
  difference,
  kite,
  premultiplied,
  readJson,
  readPng,
  screenshot,
  side,
  still,
  sum,
} from "../pictures.js";

const scale = ["--scale", 18];

function sheetOf(...flags) {
  const folder = scratch();
  anima(["sheet", ...kite, "--size", side, ...scale, ...flags, "-o", join(folder, "kite.png")]);
  const pages = readJson(join(folder, "kite.json")).meta.pages.map((name) => {
    const { frames, meta } = readJson(join(folder, name));
    return { frames: Object.values(frames), meta, image: readPng(join(folder, meta.image)) };
  });
  return { folder, pages, ...pages[0] };
}

/** A frame put back on a clear picture of its full size; premultiplied. */
function untrimmed(image, { frame, spriteSourceSize: at }) {
  const whole = Buffer.alloc(side * side * 4);
  for (let y = 0; y < frame.h; y++) {
    const from = ((frame.y + y) * image.width + frame.x) * 4;
    image.data.copy(whole, ((at.y + y) * side + at.x) * 4, from, from + frame.w * 4);
  }
  return premultiplied(whole);
}

function assertIs(shown, levels, clip, time, ...flags) {
  const { worst } = difference(shown, premultiplied(still(clip, time, ...scale, ...flags)));
  assert.ok(worst <= levels, `${clip} at ${time} s is off by ${worst}`);
}

function assertPadded({ frames, image }, padding) {
  const places = [...new Map(frames.map(({ frame }) => [`${frame.x} ${frame.y}`, frame])).values()];
  const alpha = image.data.filter((_, i) => i % 4 === 3);
  for (const [i, a] of places.entries()) {
    assert.ok(Math.min(a.x, a.y, image.width - a.x - a.w, image.height - a.y - a.h) >= padding);
    for (const b of places.slice(0, i)) {
      const gaps = [b.x - a.x - a.w, a.x - b.x - b.w, b.y - a.y - a.h, a.y - b.y - b.h];
      assert.ok(Math.max(...gaps) >= padding);
    }
    for (let y = a.y; y < a.y + a.h; y++) {
      alpha.fill(0, y * image.width + a.x, y * image.width + a.x + a.w);
    }
  }
  assert.ok(alpha.every((level) => level === 0));
}

/** Runs in the browser. */
function startPhaser({ png, json, size }) {
  const url = (bytes) => URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.aseprite("kite", url(png), url(json));
      },
      create() {
        const made = this.anims.createFromAseprite("kite");
        window.sprite = this.add.sprite(0, 0, "kite").setOrigin(0);
        resolve(made.map(({ key, frames, duration }) => [key, frames.length, duration]));
      },
    };
    const { Game, CANVAS } = window.Phaser;
    const quiet = { banner: false, audio: { noAudio: true } };
    new Game({ type: CANVAS, width: size, height: size, transparent: true, scene, ...quiet });
  });
}

/** Runs in the browser. */
function showFrame([clip, number]) {
  window.sprite.play({ key: clip, startFrame: number }).anims.pause();
  return new Promise((resolve) => window.sprite.scene.game.events.once("postrender", resolve));
}

test("Phaser's Aseprite loader plays each clip, with trimmed frames in their places", async (t) => {
  const { folder } = sheetOf();
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setContent('<body style="margin: 0">');
  await page.addScriptTag({ path: join(root, "node_modules/phaser/dist/phaser.min.js") });
  const [png, json] = ["kite.png", "kite.json"].map((name) => readFileSync(join(folder, name)));
  const files = { png: new Uint8Array(png), json: new Uint8Array(json) };
  assert.deepEqual(await page.evaluate(startPhaser, { ...files, size: side }), [
    ["kite_sway", 36, 1200],
    ["kite_pop", 27, 900],
  ]);
  for (const [clip, number, time] of [
    ["kite_sway", 0, 0],
    ["kite_sway", 22, 22 / 30],
    ["kite_pop", 15, 0.5],
    ["kite_pop", 26, 0.9],
  ]) {
    await page.evaluate(showFrame, [clip, number]);
    assertIs(await screenshot(page), 2, clip, time);
  }
});

test("trimmed frames go back exactly where they were", () => {
  const { frames, image } = sheetOf("--fps", 10);
  assert.ok(frames.every(({ trimmed, frame }) => trimmed && frame.w < side));
  for (const i of [0, 5, 11]) assertIs(untrimmed(image, frames[i]), 0, "kite_sway", i / 10);
  assertIs(untrimmed(image, frames[12 + 5]), 0, "kite_pop", 0.5);
});

test("padding holds between frames and at the edges", () => {
  assertPadded(sheetOf("--fps", 10), 2);
  for (const padding of [0, 1, 7])
    assertPadded(sheetOf("--fps", 10, "--padding", padding), padding);
  assertPadded(sheetOf("--fps", 5, "--grid", "--padding", 3), 3);
});

test("equal frames are stored once", () => {
  const { frames, image } = sheetOf("--clip", "kite_wait");
  assert.equal(frames.length, 30);
  assert.deepEqual([image.width, image.height], [frames[29].frame.w + 4, frames[29].frame.h + 4]);
});

test("the pivot is the figure's origin, a one-shot plays once, and cues name their frame", () => {
  const { meta } = sheetOf("--fps", 10);
  assert.deepEqual(meta.slices[0].keys, [
    { frame: 0, bounds: { x: 0, y: 0, w: side, h: side }, pivot: { x: side / 2, y: side / 2 } },
  ]);
  assert.deepEqual(meta.frameTags, [
    { name: "kite_sway", from: 0, to: 11, direction: "forward" },
    { name: "kite_pop", from: 12, to: 20, direction: "forward", repeat: "1" },
  ]);
  assert.deepEqual(meta.cues, [{ name: "pop", tag: "kite_pop", frame: 15 }]);
});

test("several figures' tags carry their names", () => {
  const { meta } = sheetOf("moth", "--clip", "wake", "--fps", 4);
  assert.deepEqual(
    meta.frameTags.map(({ name }) => name),
    ["kite/wake", "moth/wake"],
  );
});

test("past --max-size it spills to pages, and keeps a clip whole where it can", () => {
  const tagsOf = ({ pages }) => pages.map(({ meta }) => meta.frameTags.map(({ name }) => name));
  const roomy = sheetOf("--fps", 10, "--grid", "--max-size", 4 * side);
  assert.deepEqual(tagsOf(roomy), [["kite_sway"], ["kite_pop"]]);

  const { pages } = sheetOf("--fps", 10, "--max-size", 300);
  assert.ok(pages.length > 2);
  for (const page of pages) {
    assert.ok(Math.max(page.image.width, page.image.height) <= 300);
    assert.deepEqual(page.meta.size, { w: page.image.width, h: page.image.height });
    assertPadded(page, 2);
  }
  const all = pages.flatMap(({ frames, image }) => frames.map((frame) => ({ ...frame, image })));
  assert.equal(sum(all.map(({ duration }) => duration)), 1200 + 900);
  for (const i of [3, 11]) assertIs(untrimmed(all[i].image, all[i]), 0, "kite_sway", i / 10);
  assert.equal(sum(pages.map(({ meta }) => meta.cues.length)), 1);
});

test("a grid has equal cells in reading order", () => {
  const { frames, image } = sheetOf("--fps", 10, "--grid", "--columns", 5);
  assert.deepEqual([image.width, image.height], [5 * side, 5 * side]);
  frames.forEach(({ frame }, i) => {
    assert.deepEqual(frame, { x: (i % 5) * side, y: Math.floor(i / 5) * side, w: side, h: side });
  });
  assertIs(untrimmed(image, frames[7]), 0, "kite_sway", 0.7);
});

test("a 1-bit grid is a Playdate image table, with no empty cell", () => {
  const { folder, frames, image } = sheetOf("--fps", 10, "--grid", "--one-bit");
  assert.deepEqual(readdirSync(folder).sort(), ["kite-table-160-160.png", "kite.json"]);
  assert.equal(image.width * image.height, 21 * side * side);
  const colors = new Set(new Uint32Array(new Uint8Array(image.data).buffer));
  assert.deepEqual(colors, new Set([0, 0xff000000, 0xffffffff]));
  assertIs(untrimmed(image, frames[7]), 0, "kite_sway", 0.7, "--one-bit");
});

test("a socket gives a part's place, angle and scale in each frame of each figure that has it", () => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "arm.toml"),
    `figure = [
      { name = "arm", machine = "swing", part = [
        { name = "shoulder", shape = "orb", radius = 0.2, x = 0.5 },
        { name = 'ha"nd', x = 1, scale = 2, rotation = 10 },
      ] },
      { name = "stump", part = [{ name = "shoulder", shape = "orb" }] },
    ]
    machine = [{ name = "swing", layer = [{ name = "base", states = [{ name = "go", clip = "go" }] }] }]
    [[clip]]
    name = "go"
    duration = 1
    loop = true
    track = [{ channel = "rotation", keys = [[0, 0], [1, 360, "linear"]] }]`,
  );
  const socketsOf = (...call) => {
    const picture = "-l arm.toml --size 64 --scale 10 --fps 4 --socket shoulder -o a.png";
    anima(["sheet", ...call, ...picture.split(" "), "--socket", 'ha"nd'], { cwd });
    return Object.values(readJson(join(cwd, "a.json")).frames).map(({ sockets }) => sockets);
  };
  const hand = [
    [47, 32, 10],
    [37, 42, 100],
    [27, 32, -170],
    [37, 22, -80],
  ].map(([x, y, rotation]) => ({ x, y, rotation, scaleX: 2, scaleY: 2 }));
  const handOf = (sockets) => sockets.map((each) => each['ha"nd']);

  const both = socketsOf("arm", "stump", "--clip", "go");
  assert.deepEqual(handOf(both), [...hand, ...Array(4).fill(undefined)]);
  assert.deepEqual([both[1].shoulder.x, both[5].shoulder.x], [37, 32]);
  assert.deepEqual(handOf(socketsOf("arm", "--clip", "go", "--duration", 2)), [...hand, ...hand]);
  const driven = socketsOf("arm", "--machine", "swing", "--duration", 1);
  assert.deepEqual(handOf(driven).slice(0, 3), hand.slice(0, 3));
  assert.ok(sheetOf("--fps", 2).frames.every((frame) => !("sockets" in frame)));
});
