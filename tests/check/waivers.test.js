// A file excuses itself from a named check, with a reason.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch, tryAnima } from "../support/program.js";

const cwd = scratch();

/** Three members that are alike in every way, a strobe with a seam, and two equal, uneven voices. */
function check({ family = "", member = "", clip = "", voice = "" }, ...flags) {
  const sound =
    "duration = 0.05\npartial = [{ ratio = 1, gain = 0.05 }, { ratio = 20, gain = 0.3 }]";
  writeFileSync(
    join(cwd, "a.toml"),
    `[[family]]
name = "kin"
clips = ["blink"]
knobs = { tilt = "nothing" }
waive = { ${family} }
part = [{ name = "yolk", shape = "orb", radius = 0.5 }, { name = "shell", shape = "orb" }]
member = [
  { number = 1, name = "a", trait = 0, accent = 0, waive = { ${member} } },
  { number = 2, name = "b", trait = 0, accent = 0.01 },
  { number = 3, name = "c", trait = 1, accent = 1 },
]
[[clip]]
name = "blink"
duration = 0.2
loop = true
waive = { ${clip} }
track = [{ channel = "opacity", keys = [[0, 1], [0.1, 0], [0.2, 0.9]] }]
[[voice]]
name = "one"
waive = { ${voice} }
${sound}
[[voice]]
name = "two"
${sound}`,
  );
  return tryAnima(["check", "a.toml", ...flags], { cwd });
}

const report = (waivers) => JSON.parse(check(waivers, "--json").stdout);
const checksOf = (findings) => findings.map((finding) => finding.check).sort();
const all = checksOf(report({}).problems);

test("a waiver moves the findings of its own check, and of its own asset, and no others", () => {
  for (const [owner, key, count] of [
    ["family", "reach_spread", 1],
    ["family", "closest_pair", 1],
    ["family", "dead_knob", 1],
    ["family", "twins", 2],
    ["family", "hidden_part", 3],
    ["family", "flashing", 1],
    ["member", "hidden_part", 1],
    ["member", "closest_pair", 1],
    ["clip", "loop_seam", 1],
    ["clip", "flashing", 1],
    ["voice", "loudness", 1],
    ["voice", "twins", 1],
  ]) {
    const { problems, waived } = report({ [owner]: `${key} = "meant"` });
    assert.deepEqual(
      waived.map(({ check, reason }) => [check, reason]),
      Array(count).fill([key.replace("_", " "), "meant"]),
      `${owner} ${key}`,
    );
    assert.deepEqual(checksOf([...problems, ...waived]), all);
  }
});

test("a member's waiver does not excuse the rest of its family", () => {
  const { problems, waived } = report({ member: 'flashing = "tiny"' });
  assert.match(waived[0].message, /makes "a" flash/);
  assert.match(problems.find(({ check }) => check === "flashing").message, /makes "b" flash/);
});

test("with every finding waived it passes, and shows the reasons", () => {
  writeFileSync(
    join(cwd, "egg.toml"),
    `[figure]
name = "egg"
waive = { "Hidden Part" = "it hatches" }
part = [{ name = "yolk", shape = "orb", radius = 0.5 }, { name = "shell", shape = "orb" }]`,
  );
  const { status, stdout, stderr } = tryAnima(["check", "egg.toml"], { cwd });
  assert.match(stdout, /waived: part "yolk".*\[hidden part\]\n +because: it hatches/);
  assert.equal(stderr, "no problems, 1 waived\n");
  assert.equal(status, 0);
});

test("a waiver needs a reason, and a check that applies", () => {
  for (const [waivers, message] of [
    [{ family: "flashing = true" }, /"flashing".* must be/],
    [{ family: 'flashing = " "' }, /"flashing".* needs a reason/],
    [{ family: 'flahsing = "tiny"' }, /flahsing.*did you mean "flashing"/],
    [{ voice: 'flashing = "tiny"' }, /flashing/],
    [{ family: 'load = "no"' }, /load/],
  ]) {
    const { problems } = report(waivers);
    assert.deepEqual(checksOf(problems), ["load"]);
    assert.match(problems[0].message, message);
  }
});
