// Two sheets in one game, loaded by the recipes of docs/exports.md.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { anima, root, scratch, tryAnima } from "../../support/program.js";

const browser = await launchBrowser();
after(() => browser.close());

/** A page with that engine, beside sheets of `hare` and `moth` that have four frames each. */
async function pageWith(script, ...flags) {
  const cwd = scratch();
  const clip = "[[clip]]\nname = 'go'\nduration = 0.4\nloop = true";
  writeFileSync(join(cwd, "go.toml"), clip);
  const call = "sheet hare moth -l go.toml --clip go --fps 10 --size 16 --grid -o {name}.png";
  anima([...call.split(" "), ...flags], { cwd });
  writeFileSync(join(cwd, "index.html"), "<body>");
  const page = await browser.newPage();
  await page.route("**/*", (route) =>
    route.fulfill({ path: join(cwd, new URL(route.request().url()).pathname) }),
  );
  await page.goto("http://game.test/index.html");
  await page.addScriptTag({ path: join(root, "node_modules", script) });
  return page;
}

/** Runs in the browser: for each animation, the sheet and the duration of its frames. */
function loadInPhaser(keys) {
  return new Promise((resolve) => {
    const scene = {
      preload() {
        for (const key of keys) this.load.aseprite(key, `${key}.png`, `${key}.json`);
      },
      create() {
        for (const key of keys) this.anims.createFromAseprite(key);
        const frames = (anim) => anim.frames.map((f) => `${f.textureKey} ${f.duration}`);
        resolve(Object.fromEntries(this.anims.anims.getArray().map((a) => [a.key, frames(a)])));
      },
    };
    const { Game, CANVAS } = window.Phaser;
    window.game = new Game({ type: CANVAS, scene, banner: false, audio: { noAudio: true } });
  });
}

/** Runs in the browser: the same, for frames that are looked up once every sheet is loaded. */
async function loadInPixi(keys) {
  const { Assets, AnimatedSprite, Texture } = window.PIXI;
  await Assets.init({ skipDetections: true, preferences: { preferWorkers: false } });
  const first = await Promise.all(keys.map((key) => Assets.load(`${key}.json`)));
  const played = {};
  for (const { data } of first.flatMap((sheet) => [sheet, ...sheet.linkedSheets])) {
    for (const [key, names] of Object.entries(data.animations)) {
      const frames = names.map((name) => ({
        texture: Texture.from(name),
        time: data.frames[name].duration,
      }));
      played[key] = new AnimatedSprite(frames, false).textures.map(
        (texture, i) => `${texture.source.label.match(/([\w-]+)\.png/)[1]} ${frames[i].time}`,
      );
    }
  }
  return played;
}

const from = (sheet, count) => Array(count).fill(`${sheet} 100`);
const phaser = "phaser/dist/phaser.min.js";
const pixi = "pixi.js/dist/pixi.min.js";

test("with --names, each figure plays its own frames in Phaser and in Pixi", async () => {
  const wanted = { "hare/go": from("hare", 4), "moth/go": from("moth", 4) };
  const inPhaser = await pageWith(phaser, "--names", "phaser");
  assert.deepEqual(await inPhaser.evaluate(loadInPhaser, ["hare", "moth"]), wanted);
  const inPixi = await pageWith(pixi, "--names", "pixi");
  assert.deepEqual(await inPixi.evaluate(loadInPixi, ["hare", "moth"]), wanted);
});

test("the pieces of a clip that is split over pages have a name each", async () => {
  const pages = ["hare", "hare-page2", "hare-page3", "hare-page4"];
  const wanted = Object.fromEntries(
    pages.map((page, i) => [i === 0 ? "hare/go" : `hare/go#${i + 1}`, from(page, 1)]),
  );
  const inPhaser = await pageWith(phaser, "--names", "phaser", "--max-size", 16);
  assert.deepEqual(await inPhaser.evaluate(loadInPhaser, pages), wanted);
  const inPixi = await pageWith(pixi, "--names", "pixi", "--max-size", 16);
  assert.deepEqual(await inPixi.evaluate(loadInPixi, ["hare"]), wanted);
});

test("Phaser keeps a frame's sockets, where the manual says", async () => {
  const page = await pageWith(phaser, "--names", "phaser", "--scale", 1, "--socket", "hare");
  await page.evaluate(loadInPhaser, ["hare"]);
  const kept = () => window.game.textures.getFrame("hare", "2").customData.sockets;
  const hare = { x: 8, y: 8, rotation: 0, scaleX: 1, scaleY: 1 };
  assert.deepEqual(await page.evaluate(kept), { hare });
});

test("another engine's name is a wrong call", () => {
  const { status, stderr } = tryAnima("sheet hare --names unity -o a.png".split(" "));
  assert.equal(status, 2);
  assert.match(stderr, /phaser or pixi, not "unity"/);
});
