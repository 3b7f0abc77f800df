import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, root, scratch, tryAnima } from "../support/program.js";

const firefly = ["firefly", "-l", join(root, "tests/data/firefly.toml")];
const pose = (...flags) => JSON.parse(anima(["pose", ...firefly, ...flags]));

test("pose prints the reference poses", () => {
  const lines = readFileSync(join(root, "tests/data/firefly_pose.csv"), "utf8").trim().split("\n");
  const rows = lines.filter((_, i) => i % 37 === 1).map((line) => line.split(","));
  assert.ok(rows.some(([, reduced]) => reduced === "1"));
  for (const [clip, reduced, time, name, ...expected] of rows) {
    const { parts } = pose(
      "--clip",
      clip,
      "--time",
      time,
      ...(reduced === "1" ? ["--reduced"] : []),
    );
    const { matrix, opacity } = parts.find((part) => part.name === name);
    [...matrix, opacity].forEach((value, i) => {
      assert.ok(Math.abs(value - expected[i]) < 1e-4, `${name} in ${clip} at ${time}`);
    });
  }
});

test("with no clip, pose prints the rest pose and the reach", () => {
  const { reach, parts } = pose();
  assert.ok(reach > 1);
  assert.deepEqual(parts[0], { name: "thorax", matrix: [1, 0, 0, 1, 0, -0.2], opacity: 1 });
});

test("ease prints one value a line, to nine digits", () => {
  assert.equal(anima(["ease", "in_quad", "--at", 0, 0.5, 1]), "0\n0.25\n1\n");
  assert.match(anima(["ease", "out_sine", "--at", 0.5]), /^0\.70710\d{3,4}\n$/);
  assert.equal(anima(["ease", "steps(4)", "--at", 0.6]), "0.5\n");
});

test("ease lists names that it takes", () => {
  const names = anima(["ease", "--list"]).trim().split("\n");
  assert.ok(names.length >= 31);
  for (const name of names) assert.equal(anima(["ease", name, "--at", 1]), "1\n", name);
});

test("ease plots a curve under its name", () => {
  const path = join(scratch(), "plot.svg");
  assert.equal(anima(["ease", "out_back", "-o", path]), "");
  assert.match(readFileSync(path, "utf8"), /^<svg .*out_back.*<\/svg>\n$/s);
});

test("a wrong call gives 2, and a fault in the input 1", () => {
  for (const [call, expected, message] of [
    ["pose", 2, /figure/],
    ["pose moth --time soon", 2, /not a number/],
    ["pose mothh", 1, /did you mean "moth"/],
    ["pose moth --clip wak", 1, /did you mean "wake"/],
    ["ease", 2, /name a curve/],
    ["ease linear", 2, /--at/],
    ["ease linear -o plot.png", 2, /\.svg/],
    ["ease out_bak --at 0.5", 1, /out_back/],
  ]) {
    const { status, stdout, stderr } = tryAnima(call.split(" "), { cwd: scratch() });
    assert.match(stderr, message, call);
    assert.deepEqual([status, stdout], [expected, ""], call);
  }
});
