// --machine, --set and --duration, and the checks of a machine.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, scratch, tryAnima } from "../support/program.js";

const cwd = scratch();
const machine = (name, rest) => `[[machine]]\nname = "${name}"\n${rest}\n`;
const cart = `
[[figure]]
name = "cart"
machine = "drive"
part = [{ name = "body", shape = "orb" }]

[[clip]]
name = "roll"
duration = 1
loop = true
track = [{ channel = "x", keys = [[0, 0], [0.5, 1, "linear"], [1, 0, "linear"]] }]
cue = [{ time = 0.25, name = "bump" }]

[[clip]]
name = "hop"
duration = 1
track = [{ channel = "y", keys = [[0, 0], [1, -1, "linear"]] }]

${machine(
  "drive",
  `inputs = { Pace = 1, jump = "trigger" }
[[machine.layer]]
name = "body"
states = [{ name = "go", clip = "roll", speed = "pace" }, { name = "up", clip = "hop" }]
transitions = [{ from = "go", to = "up", when = "jump" }]`,
)}
${machine("lift", `layer = { name = "l", states = { name = "s", clip = "hop", speed = 0.5 } }`)}`;
writeFileSync(join(cwd, "cart.toml"), cart);

const words = (line) => [...line.split(" "), "-l", "cart.toml"];
const place = (line) =>
  JSON.parse(anima(words(`pose ${line}`), { cwd }))
    .parts[0].matrix.slice(4)
    .map((n) => Number(n.toFixed(5)));
const json = (file) => JSON.parse(readFileSync(join(cwd, file), "utf8"));

test("pose follows the inputs, each from its own time", () => {
  assert.deepEqual(place("cart --set 0.2:pace=0.5 --set PACE=true --time 0.6"), [0.8, 0]);
  assert.deepEqual(place("cart --set 0.4:jump --time 0.65"), [0, -0.25]);
  assert.deepEqual(place("cart --set 0.4:jump --time 0.3"), [0.6, 0]);
});

test("any machine runs on any figure that has its parts", () => {
  assert.deepEqual(place("cart --machine lift --time 1"), [0, -0.5]);
  assert.deepEqual(place("moth --machine drive --time 0.25").slice(0, 1), [0.5]);
});

test("an animation lasts --duration, and has the cues that were crossed", () => {
  const markers = () => json("a.json").markers.map(({ tm }) => tm / json("a.json").fr);
  anima(words("render cart --set pace=2 --set 1:jump --duration 3 --fps 40 -o a.json"), { cwd });
  assert.deepEqual(markers(), [0.125, 0.625]);
  assert.ok(Math.abs(json("a.json").op / json("a.json").fr - 3) < 0.03);
  anima(words("render cart --clip roll --duration 2 --fps 40 -o a.json"), { cwd });
  assert.deepEqual(markers(), [0.25, 1.25]);

  anima(words("sheet cart --machine drive --duration 1.5 --fps 10 --size 16 -o s.png"), { cwd });
  const frames = Object.values(json("s.json").frames);
  assert.equal(
    frames.reduce((sum, { duration }) => sum + duration, 0),
    1500,
  );
});

test("a machine that only plays a clip gives that clip's picture", () => {
  const picture = (line) => {
    anima(words(`render cart ${line} --size 64 --scale 12 -o p.png`), { cwd });
    return readFileSync(join(cwd, "p.png"));
  };
  assert.deepEqual(picture("--set pace=0.5 --time 0.5"), picture("--clip roll --time 0.25"));
  assert.notDeepEqual(picture("--set pace=1 --time 0.5"), picture("--clip roll --time 0.25"));
});

for (const [line, status, message] of [
  ["pose cart --set pase=1", 1, /no input called "pase".*pace/],
  ["pose cart --set pace", 1, /takes a value/],
  ["pose cart --set jump=1", 1, /is a trigger/],
  ["pose cart --set pace=1,5", 2, /a value is a number/],
  ["pose cart --set pace=nan", 2, /a value is a number/],
  ["pose cart --set 1s:jump", 2, /is a time/],
  ["pose cart --set jump --clip hop", 2, /picks its own clips/],
  ["pose cart --machine driv", 1, /no machine called "driv".*drive/],
  ["pose moth --set jump", 1, /has no machine/],
  ["pose cart --machine hero", 1, /masks "right_arm"/],
  ["pose cart --set jump --time 3601", 2, /--time is past the limit.*3,600 seconds/],
  ["render cart --set jump --time 3601 -o a.png", 2, /--time is past the limit/],
  ["render cart --set jump --duration 3300 -o a.gif", 1, /99,000 frames.*limit is 10,000/],
  ["render cart --duration 0 -o a.gif", 2, /--duration/],
  ["render cart --duration 1 -o a.png", 2, /--duration/],
]) {
  test(`anima ${line} says what is wrong`, () => {
    const got = tryAnima(words(line), { cwd });
    assert.match(got.stderr, message);
    assert.equal(got.status, status);
  });
}

test("check reports unreached states, unread inputs and mixed blends, at their lines", () => {
  const faulty = `inputs = { used = 0, spare = 0 }
[[machine.layer]]
name = "l"
states = [
  { name = "a", blend = [[0, "breathe"], [1, "wake"]], by = "used" },
  { name = "b" },
  { name = "c" },
  { name = "d" },
]
transitions = [{ from = "*", to = "b" }, { from = "d", to = "c" }, { from = "a", to = "d", when = "1 > 2" }]`;
  const problems = (text) => {
    writeFileSync(join(cwd, "m.toml"), machine("m", text));
    const report = JSON.parse(tryAnima(["check", "m.toml", "--json"], { cwd }).stdout);
    return report.problems.map(({ check, line }) => `${line} ${check}`);
  };
  assert.deepEqual(problems(faulty), [
    "3 unread input",
    "7 mixed blend",
    "9 unreached state",
    "10 unreached state",
  ]);
  const waived = `waive = { unreached_state = "the game calls go" }\n${faulty}`;
  assert.deepEqual(problems(waived), ["4 unread input", "8 mixed blend"]);
});

test("a clip that would stall a figure which does not list it is refused at once", () => {
  const tracks = '{ part = "*", channel = "x", keys = [[0, 1]] },\n'.repeat(6000);
  writeFileSync(
    join(cwd, "wide.toml"),
    `[[figure]]\nname = "wide"\npart = [{ name = "r" }, { name = "p", repeat = 4000 }]\n` +
      `[[clip]]\nname = "all"\nduration = 1\ntrack = [${tracks}]`,
  );
  const got = tryAnima("pose wide -l wide.toml --clip all".split(" "), { cwd });
  assert.match(got.stderr, /limit is 20,000,000/);
});
