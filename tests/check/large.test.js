// Large libraries are checked whole within the limit of work, and a vast one says that it was not.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch, tryAnima } from "../support/program.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function check(toml) {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.toml"), toml);
  return JSON.parse(tryAnima(["check", "a.toml", "--json"], { cwd }).stdout);
}

const sway = (i) => `[[clip]]
name = "c${i}"
duration = 2
loop = true
track = [{ channel = "rotation", keys = [[0, 0], [1, ${10 + (i % 50)}], [2, 0]] }]
`;

/** A sunflower of seeds, a yolk that never shows, and clips that end with `last`. */
const sunflower = (seeds, clips, last = "breathe") => `[[figure]]
name = "sunflower"
clips = ${JSON.stringify([...times(clips, (i) => `c${i}`), last])}
part = [
  { name = "root" },
  { name = "yolk", shape = "orb", radius = 0.2 },
  { name = "shell", shape = "orb", radius = 1.1 },
  { name = "seed", shape = "orb", repeat = ${seeds}, radius = "0.5 / sqrt(n)", x = "cos(i * 137.5) * sqrt(i / n)", y = "sin(i * 137.5) * sqrt(i / n)" },
]
${times(clips, sway).join("")}`;

const checksOf = (findings) => findings.map((finding) => finding.check);

test("a hidden part is found among thousands of parts, and through hundreds of clips", () => {
  for (const toml of [sunflower(3000, 0), sunflower(5, 200)]) {
    const { problems, warnings } = check(toml);
    assert.deepEqual(warnings, []);
    assert.match(problems[0].message, /"yolk" of "sunflower" never shows/);
  }
});

test("the one pair of twins is found among thousands of members", () => {
  // Boxes whose sides grow by 4% overlap their neighbours 96%.
  function member(i, wide) {
    const high = Math.floor(i / 50);
    const scale = 1.04 ** ((wide + high) / 2);
    const squash = (Math.log(1.04) * (wide - high)) / 2;
    return `{ number = ${i}, name = "m${i}", trait = ${scale / 10}, accent = ${(squash + 1) / 2} }`;
  }
  const { problems, warnings } = check(`[[family]]
name = "boxes"
clips = []
member = [${times(2000, (i) => member(i, i === 1234 ? 33.1 : i % 50))}]
[[family.part]]
name = "box"
shape = "path"
d = "M0 0H1V1H0Z"
scale = "trait * 10"
squash = "accent * 2 - 1"`);
  assert.deepEqual(warnings, []);
  const twins = problems.filter((problem) => problem.check === "twins");
  assert.equal(twins.length, 1);
  assert.match(twins[0].message, /"m1234" and "m1233"/);
});

test("past the limit of work it warns, and has watched the busiest clip first", () => {
  const { problems, warnings } = check(`${sunflower(3000, 1023, "strobe")}
[[clip]]
name = "strobe"
duration = 0.2
loop = true
track = [{ channel = "opacity", keys = [[0, 1], [0.1, 0], [0.2, 1]] }]`);
  assert.deepEqual(checksOf(problems), ["flashing"]);
  assert.deepEqual(checksOf(warnings), ["hidden part", "flashing"]);
  assert.match(warnings[0].message, /limit of work.*"sunflower"/);
});
