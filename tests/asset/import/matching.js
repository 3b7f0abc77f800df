// Importing many files at once, and the measure by which two pictures match.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { anima, scratch, tryAnima } from "../../support/program.js";

export const side = 200;
export const grey = "#808080";
export const blank = Buffer.alloc(side * side * 4, 128);

/** Of two opaque RGBA pictures, in levels of 255. */
export function meanDifference(a, b) {
  assert.equal(a.length, b.length);
  let sum = 0;
  for (let i = 0; i < a.length; i++) if (i % 4 !== 3) sum += Math.abs(a[i] - b[i]);
  return sum / (a.length * 0.75);
}

/** Imports `{name: text}` and packs them. Gives what was said, and ways to look at the result. */
export function importAll(texts, extension) {
  const cwd = scratch();
  const files = Object.entries(texts).map(([name, text]) => {
    writeFileSync(join(cwd, name + extension), text);
    return name + extension;
  });
  const { status, stderr } = tryAnima(["import", ...files, "-o", "toml/{name}.toml"], { cwd });
  assert.equal(status, 0, stderr);
  const packed = tryAnima(["pack", "-l", "toml", "-o", "all.anima"], { cwd });
  assert.deepEqual([packed.status, packed.stderr], [0, ""]);
  return {
    stderr,
    toml: (name) => readFileSync(join(cwd, "toml", `${name}.toml`), "utf8"),
    /** `{name: pixels}` at that many seconds. */
    draw(time = 0) {
      const picture = ["--size", side, "--scale", side / 2, "--background", grey, "--time", time];
      anima(["render", "--all", "-l", "all.anima", ...picture, "-o", "png/{name}.png"], { cwd });
      const read = (name) => PNG.sync.read(readFileSync(join(cwd, "png", `${name}.png`))).data;
      return Object.fromEntries(Object.keys(texts).map((name) => [name, read(name)]));
    },
  };
}
