// Pictures, poses and sounds stay as they were kept. After a change that is meant, run
// `./dev golden` and look at what it changed.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { premultiplied } from "../export/pictures.js";
import { build } from "../support/program.js";
import { folder, pictureOf, poseOf, scenes, soundOf, voices } from "./scenes.js";

// What docs/targets.md allows between processors and kernels. A grey that is one level off can
// fall on the other side of the dither, so a 1-bit picture may differ in a share of its pixels.
const allowed = { number: 1e-4, level: 2, flipped: 1e-3, sample: 1e-4 * 32768 + 1 };

const kept = (name) => readFileSync(join(folder, name));
const gaps = (made, expected) => Array.from(made, (value, at) => Math.abs(value - expected[at]));

function assertNear(made, expected, most, what) {
  const near = gaps(made, expected).every((gap) => gap <= most);
  assert.ok(near, `${what} is ${made}, and was ${expected}`);
}

for (const scene of scenes) {
  test(`${scene.name} is posed as it was`, () => {
    const [made, expected] = [poseOf(scene), JSON.parse(kept(`poses/${scene.name}.json`))];
    assert.deepEqual(Object.keys(made), Object.keys(expected));
    for (const part in made) assertNear(made[part], expected[part], allowed.number, part);
  });

  test(`${scene.name} is drawn as it was`, () => {
    const bytes = pictureOf(scene);
    const [made, expected] = [bytes, kept(`pictures/${scene.name}.png`)].map((png) =>
      PNG.sync.read(png),
    );
    assert.deepEqual([made.width, made.height], [expected.width, expected.height]);
    const all = gaps(premultiplied(made.data), premultiplied(expected.data));
    const wrong = all.filter((gap) => gap > allowed.level).length;
    if (wrong <= (scene.look.includes("--one-bit") ? allowed.flipped * all.length : 0)) return;

    const path = join(build, "golden", `${scene.name}.png`);
    mkdirSync(join(path, ".."), { recursive: true });
    writeFileSync(path, bytes);
    assert.fail(`${wrong} channels differ, by up to ${Math.max(...all)} of 255; see ${path}`);
  });
}

for (const voice of voices) {
  test(`${voice} sounds as it did`, () => {
    const [made, expected] = [soundOf(voice), JSON.parse(kept("sounds.json"))[voice]];
    assert.equal(made.length, expected.length);
    assertNear(made.samples, expected.samples, allowed.sample, voice);
  });
}
