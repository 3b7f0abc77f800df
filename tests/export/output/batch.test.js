import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, root, scratch } from "../../support/program.js";
import { kite } from "../pictures.js";

const thistles = ["--family", "thistle", "-l", join(root, "tests/data/thistle.toml")];

function filesOf(...call) {
  const cwd = scratch();
  anima([...call, "--size", 48, "--fps", 10], { cwd });
  return new Map(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name))]));
}

test("{name} and {clip} give a file for each clip of each member", () => {
  const names = [...filesOf("render", ...thistles, "-o", "{name}-{clip}.gif").keys()];
  const expected = ["highland", "stray", "verge"].flatMap((name) =>
    ["breathe", "release", "wake"].map((clip) => `${name}-${clip}.gif`),
  );
  assert.deepEqual(names.sort(), expected);
});

test("--all with a library takes its figures and not the built-in ones", () => {
  const files = filesOf("render", "--all", ...kite.slice(1), "-o", "{name}.png");
  assert.deepEqual([...files.keys()], ["kite.png"]);
});

test("the same input gives the same bytes, on one thread or several", () => {
  const calls = [
    ...["png", "gif", "apng", "webp", "svg", "json"].map((type) => [
      "render",
      `{name}-{clip}.${type}`,
    ]),
    ["sheet", "{name}.png"],
    ["sheet", "all.png"],
  ];
  for (const [command, output] of calls) {
    const on = (threads) => filesOf(command, ...thistles, "-o", output, "--jobs", threads);
    assert.deepEqual(on(4), on(1), output);
  }
});

test("a file from a batch is the one that a call of its own gives", () => {
  const batch = filesOf("render", ...thistles, "-o", "{name}.gif");
  const alone = filesOf("render", "stray", ...thistles.slice(2), "-o", "stray.gif");
  assert.deepEqual(batch.get("stray.gif"), alone.get("stray.gif"));
});
