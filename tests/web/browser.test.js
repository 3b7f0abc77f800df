// <anima-figure>, the examples and a gallery with the runtime, in Chromium.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import * as scene from "../c/scene/scene.js";
import { launchBrowser } from "../support/browser.js";
import { anima, root, tryAnima } from "../support/program.js";
import { installed, project, serve } from "./site.js";

cpSync(join(root, "examples/web"), project, { recursive: true });
cpSync(join(root, "node_modules/pixi.js/dist/pixi.min.mjs"), join(project, "pixi.min.mjs"));
const { asked, origin } = await serve();
// Pixi needs WebGL, which is drawn in software here.
const browser = await launchBrowser(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
after(() => browser.close());

/** Runs before the page's own scripts, and keeps count of what it does. */
function spy() {
  Object.assign(window, { events: [], paints: 0, loudest: 0 });
  for (const type of ["load", "cue", "error"]) {
    const note = ({ target, detail, message }) =>
      target.localName === "anima-figure" && window.events.push(detail?.name ?? message ?? type);
    document.addEventListener(type, note, true);
  }
  const before = (owner, name, look) => {
    const real = owner.prototype[name];
    owner.prototype[name] = function (...args) {
      return (look(this), real.apply(this, args));
    };
  };
  before(CanvasRenderingContext2D, "putImageData", () => ++window.paints);
  before(AudioBufferSourceNode, "start", ({ buffer }) => {
    window.loudest = Math.max(window.loudest, ...buffer.getChannelData(0));
  });
  window.frames_pass = async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  };
}

async function visit(t, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 700, height: 700 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.addInitScript(spy);
  await page.goto(url);
  return page;
}

function open(t, body, options) {
  const head = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">';
  const script = '<script type="module" src="anima.js"></script>';
  writeFileSync(join(project, "page.html"), head + script + body);
  asked.length = 0;
  return visit(t, `${origin}/page.html`, options);
}

const until = (page, event) => page.waitForFunction((e) => window.events.includes(e), event);
const pass = (page, count) => page.evaluate((n) => window.frames_pass(n), count);

async function pixelsOf(target, wanted, name) {
  const path = name && process.env.KEEP_SHOTS && join(process.env.KEEP_SHOTS, name);
  const { data, width } = PNG.sync.read(await target.screenshot({ path }));
  const found = [];
  for (let at = 0; at < data.length / 4; ++at) {
    if (wanted(...data.subarray(4 * at, 4 * at + 3))) found.push({ x: at % width });
  }
  return found;
}

const shirt = (r, g, b) => r < 90 && g > 120 && g < 160 && b > 190;
const tile = (more) => `<anima-figure src="toys.anima" figure="tile" ${more}></anima-figure>`;

test("the manual's two lines show a moth that wakes, and is named by its title", async (t) => {
  const [line] = readFileSync(join(project, "index.html"), "utf8").match(
    /<anima-figure[^]*?figure\s*>/,
  );
  const page = await open(t, line.repeat(3));
  await page.waitForFunction(
    () => document.querySelector("anima-figure").animator?.clip === "wake",
  );
  await page.waitForFunction(() => document.querySelector("anima-figure").animator.done);
  const moths = page.getByRole("img", { name: "Moth" });
  assert.equal(await moths.count(), 3);
  // At rest, since its wings would be anywhere in their beat.
  await moths.first().evaluate((moth) => void moth.animator.stop());
  await pass(page, 3);
  assert.ok((await pixelsOf(moths.first(), (r, g, b) => r + g + b < 600)).length > 1000);
  assert.deepEqual(asked.sort(), ["/anima.js", "/anima.wasm", "/creatures.anima", "/page.html"]);
});

test("it is sharp at any pixel ratio, and after a change of size", async (t) => {
  const sized = tile('view="-2 -2 4 4" paused aria-label="Mine" style="width: 80px"');
  const page = await open(t, sized, { deviceScaleFactor: 2.5 });
  await until(page, "load");
  const element = page.getByRole("img", { name: "Mine" });
  for (const width of [80, 160]) {
    await element.evaluate((e, px) => (e.style.width = `${px}px`), width);
    await pass(page, 3);
    assert.equal((await pixelsOf(element, (r, g) => g === 0)).length, (width * 1.25) ** 2);
    assert.equal((await pixelsOf(element, (r, g) => g > 0 && g < 255)).length, 0);
  }
});

test("it does no work off screen or while paused", async (t) => {
  const page = await open(t, `<div style="height: 3000px"></div>${tile('clip="slide" loop')}`);
  const paintsOver = (count) =>
    page.evaluate(async (n) => {
      await window.frames_pass(3);
      const before = window.paints;
      return (await window.frames_pass(n), window.paints - before);
    }, count);
  const element = page.locator("anima-figure");
  await until(page, "load");
  assert.equal(await paintsOver(30), 0);
  assert.equal(await element.evaluate((e) => e.animator.time), 0);
  await element.evaluate((e) => e.scrollIntoView());
  assert.equal(await paintsOver(10), 10);
  await page.waitForFunction(() => window.events.filter((name) => name === "bump").length === 2);
  await element.evaluate((e) => e.toggleAttribute("paused"));
  assert.equal(await paintsOver(10), 0);
});

test("it follows prefers-reduced-motion, as that changes", async (t) => {
  const moth = '<anima-figure src="creatures.anima" figure="moth"></anima-figure>';
  const page = await open(t, moth, { reducedMotion: "reduce" });
  const wingMoves = () =>
    page.locator("anima-figure").evaluate(async (e) => {
      const wing = async () => (
        await window.frames_pass(4),
        `${e.animator.matrix("wing_fore_left")}`
      );
      return (await wing()) !== (await wing());
    });
  await until(page, "load");
  assert.equal(await wingMoves(), false);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.equal(await wingMoves(), true);
});

test("it sounds only with `sound`, and after a gesture", async (t) => {
  const page = await open(t, tile("sound") + tile(""));
  const loudestOnBump = async (index) => {
    const nudge = (e) => ((window.events.length = 0), e.fire("nudge"));
    await page.locator("anima-figure").nth(index).evaluate(nudge);
    await until(page, "bump");
    const isOff = (i) =>
      document.querySelectorAll("anima-figure")[i].animator.layer().state === "off";
    await page.waitForFunction(isOff, index);
    return page.evaluate(() => window.loudest);
  };
  assert.equal(await loudestOnBump(0), 0);
  await page.mouse.click(600, 600);
  assert.equal(await loudestOnBump(1), 0);
  assert.ok(Math.abs((await loudestOnBump(0)) - 0.4) < 0.02);
});

test("what goes wrong is an `error` event, and its children show until it is put right", async (t) => {
  writeFileSync(
    join(project, "cut.anima"),
    readFileSync(join(project, "toys.anima")).subarray(0, 99),
  );
  const page = await open(t, '<anima-figure src="none.anima">A tile</anima-figure>');
  const element = page.locator("anima-figure");
  const outcome = async (attributes) => {
    await element.evaluate((e, all) => {
      window.events.length = 0;
      for (const [name, value] of Object.entries(all)) e.setAttribute(name, value);
    }, attributes);
    return (await page.waitForFunction(() => window.events[0])).jsonValue();
  };
  await page.waitForFunction(() => /none\.anima: status 404/.test(window.events));
  assert.equal(await element.evaluate((e) => e.innerText), "A tile");
  assert.match(await outcome({ src: "cut.anima" }), /cut\.anima: the pack is cut short/);
  assert.match(await outcome({ src: "toys.anima", figure: "<b>tile" }), /no figure "<b>tile"/);
  assert.equal(await outcome({ figure: "tile" }), "load");
  assert.equal(await element.evaluate((e) => e.innerText), "");
  assert.match(await outcome({ clip: "slid" }), /did you mean "slide"/);
});

test("the scene has the same poses and cues in the browser as in C++", async (t) => {
  cpSync(scene.pack, join(project, "scene.anima"));
  const given = { module: `${origin}/anima.js`, pack: "scene.anima", script: scene.script };
  scene.assertSameScene(await (await open(t, "")).evaluate(scene.playInJavaScript, given), 1e-4);
});

test("the example page works the hero's inputs", async (t) => {
  const page = await visit(t, `${origin}/index.html`);
  await page.getByLabel("Speed").fill("3");
  await until(page, "step");
  await page.getByRole("button", { name: "Attack" }).click();
  await until(page, "strike");
  assert.ok((await pixelsOf(page, shirt, "example.png")).length > 200);
});

test("in the Pixi example, the hero's triangles run to the pointer", async (t) => {
  const page = await visit(t, `${origin}/pixi.html`);
  const canvas = page.locator("canvas");
  const heroX = async () => {
    const found = await pixelsOf(canvas, shirt, "pixi.png");
    return found.length > 150 ? found.reduce((sum, { x }) => sum + x, 0) / found.length : NaN;
  };
  const reaches = async (x) => {
    for (let tries = 0; tries < 40 && !(Math.abs((await heroX()) - x) < 15); ++tries)
      await pass(page, 10);
    assert.ok(Math.abs((await heroX()) - x) < 15);
  };
  await reaches(320);
  await page.mouse.move(420, 200);
  await reaches(420);
});

test("a gallery with the runtime works a machine's inputs, even from the disk", async (t) => {
  const site = join(project, "gallery");
  const call = ["gallery", "-l", join(root, "tests/c/toys.toml"), "-o", site, "--runtime"];
  assert.match(tryAnima([...call, site]).stderr, /anima\.js.*dev web/);
  anima([...call, installed]);
  const url = pathToFileURL(join(site, "index.html"));
  const page = await visit(t, `${url}#figure=tile`, { viewport: { width: 1100, height: 700 } });
  const drive = page.getByRole("button", { name: "Work its inputs" });
  const inState = (name) =>
    page.waitForFunction(
      (s) => document.querySelector("anima-figure").animator?.layer().state === s,
      name,
    );

  await drive.click();
  await page.getByRole("button", { name: "nudge" }).click();
  await until(page, "bump");
  await page.getByRole("slider", { name: "power" }).fill("0.5");
  await inState("on");
  assert.ok((await pixelsOf(page, (r, g) => r === 255 && g === 0, "gallery.png")).length > 5000);
  await page.getByLabel("power value").fill("0");
  await inState("off");

  await page.getByRole("button", { name: "Next figure" }).click();
  assert.equal(await page.locator("anima-figure").count(), 0);
  assert.equal(await drive.count(), 0);
});
