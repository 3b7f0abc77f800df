// For each design check, a small library that breaks it, and the nearest one that does not.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch, tryAnima } from "../support/program.js";

const folder = scratch();

function run(toml, ...flags) {
  writeFileSync(join(folder, "a.toml"), toml);
  return tryAnima(["check", "a.toml", ...flags], { cwd: folder });
}

function passes(toml) {
  const { status, stdout } = run(toml, "--json");
  const report = JSON.parse(stdout);
  assert.deepEqual(report.problems, []);
  assert.equal(status, 0);
  return report;
}

/** The one problem must be on the line that ends with `# here`. */
function fails(toml, check, message) {
  const { status, stdout } = run(toml, "--json");
  const { problems } = JSON.parse(stdout);
  assert.equal(status, 1);
  const line = toml.split("\n").findIndex((text) => text.endsWith("# here")) + 1;
  assert.deepEqual(
    problems.map((p) => [p.check, p.file, p.line]),
    [[check, "a.toml", line]],
  );
  assert.match(problems[0].message, message);
}

const mark = (wanted) => (wanted ? " # here" : "");

function family({ name = "kin", first = 1, knobs = "", part, members, here }) {
  const member = ([trait, accent], i) => `[[family.member]]
number = ${first + i}
name = "${name}${i}"${mark(here === i)}
trait = ${trait}
accent = ${accent}`;
  return `[[family]]
name = "${name}"${mark(here === "family")}
knobs = { ${knobs} }${mark(here === "knobs")}
[[family.part]]
name = "body"
${part}
${members.map(member).join("\n")}
`;
}

const spaced = [0, 0.5, 1].map((trait) => [trait, 0]);
const orb = (radius) => `shape = "orb"\nradius = "${radius}"`;

test("reach spread: members must span more than 0.15", () => {
  const spanning = (span) =>
    family({ part: orb(`1 + trait * ${span}`), members: spaced, here: "family" });
  fails(spanning(0.14), "reach spread", /0\.140 .*1\.000 to 1\.140.* 0\.15/);
  assert.deepEqual(passes(spanning(0.16)).families, [
    { name: "kin", reach_min: 1, reach_max: 1.16, closest_pair: 0.5 },
  ]);
});

test("reach is measured on the posed outlines", () => {
  const part = `rotation = 90
squash = 0.6931472
[[family.part]]
name = "far"
shape = "orb"
x = "1 + trait"
radius = 0.5`;
  const [{ reach_min, reach_max }] = passes(family({ part, members: spaced })).families;
  assert.ok(Math.abs(reach_min - 3) < 1e-3 && Math.abs(reach_max - 5) < 1e-3);
});

test("closest pair: no two members within 0.08", () => {
  const near = (...knobs) =>
    family({ part: orb("1 + trait"), members: [[0, 0], [0.5, 0.5], knobs], here: 2 });
  fails(near(0.542, 0.556), "closest pair", /"kin2" is 0\.070 from "kin1".* 0\.08/);
  fails(near(0.58, 0.5), "closest pair", /0\.080/);
  assert.equal(passes(near(0.554, 0.572)).families[0].closest_pair, 0.09);
});

test("spread and pairs ask nothing of a family of two", () => {
  const members = [0, 0.05].map((trait) => [trait, 0]);
  assert.equal(passes(family({ part: orb("1 + trait"), members })).families[0].closest_pair, 0.05);
});

test("dead knob: a described knob must change the silhouette", () => {
  const turned = (knobs, extra) =>
    family({ part: `${orb("1 + trait")}\n${extra}`, members: spaced, knobs, here: "knobs" });
  const both = 'trait = "size", tilt = "lean"';
  fails(turned(both, 'rotation = "tilt"'), "dead knob", /"tilt" of "kin" changes 0\.\d%.* 0\.5%/);
  passes(turned(both, 'rotation = "tilt"\nsquash = 0.2'));
  fails(turned('accent = "fade"', 'opacity = "1 - accent / 2"'), "dead knob", /"accent"/);
  passes(turned('trait = "size"', ""));
});

test("twins: families made of the same shapes", () => {
  const first = family({ part: orb("1 + trait"), members: spaced });
  const second = (part) =>
    family({ name: "other", first: 9, part, members: spaced, here: "family" });
  fails(first + second(orb("3 + trait")), "twins", /"other" and "kin".*1 orb/);
  passes(first + second('shape = "ring"\nradius = "3 + trait"'));
});

test("twins: members whose silhouettes overlap over 97%", () => {
  // Two discs on one centre overlap as the squares of their radii do.
  const sized = (trait) =>
    family({
      part: orb("1 + trait"),
      members: [
        [0, 0],
        [trait, 1],
      ],
      here: 1,
    });
  fails(sized(0.01), "twins", /"kin1" and "kin0" overlap 98\.0%.* 97\.0%/);
  const [{ nearest, overlap }] = passes(sized(0.02)).figures;
  assert.equal(nearest, "kin1");
  assert.ok(Math.abs(overlap - 1 / 1.02 ** 2) < 1e-3, overlap);
});

const voice = (name, ratios, here) => `[[voice]]
name = "${name}"${mark(here)}
duration = 0.2
partial = [${ratios.map((ratio) => `{ ratio = ${ratio} }`)}]
`;

test("twins: voices with the same numbers", () => {
  fails(voice("a", [1, 2]) + voice("b", [2, 1], true), "twins", /voices "b" and "a"/);
  passes(voice("a", [1, 2]) + voice("b", [1, 3]));
});

test("loudness: a partial that leaves the audible range takes the peak with it", () => {
  const toml = (ratio) => `${voice("a", [], true).replace(/partial.*/, "")}
partial = [{ ratio = 1, gain = 0.05 }, { ratio = ${ratio}, gain = 0.3 }]`;
  fails(toml(20), "loudness", /peaks at 0\.\d+ at \d+ Hz but 0\.0\d+ at \d+ Hz.* 3 times/);
  passes(toml(4));
});

const covered = (cover, clip = "") => `[[figure]]
name = "egg"
clips = ["still"]
[[figure.part]]
name = "root"
[[figure.part]]
name = "yolk" # here
shape = "orb"
radius = 0.5
[[figure.part]]
name = "shell"
shape = "orb"
${cover}
[[clip]]
name = "still"
duration = 1
${clip}`;

test("hidden part: one that an opaque part always covers", () => {
  fails(covered(""), "hidden part", /"yolk" of "egg" never shows.* 0\.00 pixels/);
  fails(covered("radius = 0.5"), "hidden part", /"yolk"/);
  passes(covered("opacity = 0.9"));
  passes(covered("depth = -1"));
  passes(covered("x = 0.55"));
});

test("hidden part: showing for an instant of one clip is enough", () => {
  const peek = (to) => `[[clip.track]]
part = "yolk"
channel = "x"
keys = [[0.51, 0], [0.515, ${to}], [0.52, 0]]`;
  passes(covered("", peek(0.7)));
  fails(covered("", peek(0.45)), "hidden part", /"yolk"/);
});

test("hidden part: one that is clear, or too small to see", () => {
  for (const cause of ["opacity = 0", 'fill = "#fff0"', "scale = 0.001"]) {
    const toml = covered("depth = -1").replace("radius = 0.5", `radius = 0.5\n${cause}`);
    fails(toml, "hidden part", /"yolk"/);
  }
});

const looping = (channel, keys, loop = true) => `[[clip]]
name = "go"
duration = 2
loop = ${loop}
[[clip.track]]
channel = "${channel}"
keys = ${keys} # here`;

test("loop seam: tracks end where they begin, rotation modulo 360", () => {
  fails(looping("x", "[[0, 0], [2, 0.25]]"), "loop seam", /begins at 0\.0+ and ends at 0\.250/);
  fails(looping("x", "[[0, 0], [2, 360]]"), "loop seam", /360/);
  fails(looping("rotation", "[[0, 0], [2, 180]]"), "loop seam", /whole turns/);
  passes(looping("rotation", "[[0, 10.1], [2, -709.9]]"));
  passes(looping("x", "[[0, 0], [2, 0.25]]", false));
});

function blinking({ hz, fill = "white", low = 0, duration = 1 / hz, loop = true, rest = "" }) {
  return `[[figure]]
name = "lamp"
clips = ["blink"]
part = [{ name = "root" }, ${rest} { name = "bulb", shape = "orb", fill = "${fill}" }]
[[clip]]
name = "blink" # here
duration = ${duration}
loop = ${loop}
[[clip.track]]
part = "bulb"
channel = "opacity"
keys = [[0, 1], [${0.5 / hz}, ${low}], [${1 / hz}, 1]]`;
}

test("flashing: more than three times in a second", () => {
  fails(blinking({ hz: 4 }), "flashing", /"blink" makes "lamp" flash 4\.0 times.* 3/);
  fails(blinking({ hz: 30 }), "flashing", /30\.0 times/);
  assert.equal(passes(blinking({ hz: 3 })).figures[0].flashes, 3);
  assert.equal(passes(blinking({ hz: 20, loop: false, duration: 1e6 })).figures[0].flashes, 1);
});

test("flashing: a dark figure flashes on a light ground, and a dim red one on any", () => {
  fails(blinking({ hz: 5, fill: "black" }), "flashing", /5\.0/);
  const behind = '{ name = "back", shape = "orb", radius = 1.1, fill = "#333" },';
  fails(blinking({ hz: 5, fill: "#900", rest: behind }), "flashing", /5\.0/);
  passes(blinking({ hz: 5, fill: "#009", rest: behind }));
});

test("flashing: a faint flicker or a small twinkle is none", () => {
  passes(blinking({ hz: 8, low: 0.97 }));
  passes(blinking({ hz: 8, rest: '{ name = "sky", shape = "orb", radius = 4, fill = "navy" },' }));
});

const runner = (fill) => {
  const limb = (name, y, length) =>
    `{ name = "${name}", shape = "path", d = "M-.08 0H.08V${length}H-.08Z", y = ${y}, fill = "${fill}" }`;
  const swing = (part, by) =>
    `{ part = "${part}", channel = "rotation", keys = [[0, ${by}], [0.25, ${-by}], [0.5, ${by}]] }`;
  return `[[figure]]
name = "runner"
clips = ["run"]
part = [
  { name = "hips" }, { name = "head", shape = "orb", radius = 0.2, y = -1, fill = "${fill}" },
  ${limb("trunk", -0.8, 0.8)}, ${limb("arm1", -0.7, 0.7)}, ${limb("arm2", -0.7, 0.7)},
  ${limb("leg1", 0, 1)}, ${limb("leg2", 0, 1)},
]
[[clip]]
name = "run"
duration = 0.5
loop = true
track = [
  ${swing("leg1", 50)}, ${swing("leg2", -50)}, ${swing("arm1", -60)}, ${swing("arm2", 60)},
  { channel = "y", keys = [[0, 0], [0.125, -0.1], [0.25, 0], [0.375, -0.1], [0.5, 0]] },
]`;
};

test("flashing: a run cycle of half a second is none", () => {
  for (const fill of ["white", "black", "red"]) passes(runner(fill));
});

test("flashing: it must cover over a quarter of WCAG's field", () => {
  // A disc 256 px across covers 59% of 341 by 256, so a quarter is a bulb of 1 in a sky of 1.54.
  const sky = (radius) => `{ name = "sky", shape = "orb", radius = ${radius}, fill = "navy" },`;
  fails(blinking({ hz: 5, rest: sky(1.45) }), "flashing", /5\.0/);
  passes(blinking({ hz: 5, rest: sky(1.75) }));
});

test("flashing: stripes that take turns, or run a little apart, add up", () => {
  const stripes = (count, stagger) => `[[figure]]
name = "sign"
clips = ["chase"]
part = [{ name = "root" }, { name = "bar", shape = "path", d = "M0 0H1V${0.75 * count}H0Z", repeat = ${count}, x = "i" }]
[[clip]]
name = "chase" # here
duration = 0.2
loop = true
track = [{ part = "bar*", channel = "opacity", stagger = ${stagger}, keys = [[0, 1], [0.1, 0, "steps(1)"], [0.2, 1, "steps(1)"]] }]`;
  fails(stripes(2, 0.1), "flashing", /5\.0/);
  fails(stripes(10, 0.02), "flashing", /5\.0/);
});

test("a load error is a problem, and nothing else is measured", () => {
  const toml = '[[figure]]\nname = "a"\n[[figure.part]]\nname = "b"\nshape = "orp" # here';
  fails(toml, "load", /orp.*orb/);
});

test("people get a table, and findings as a compiler prints them", () => {
  const toml = family({ part: orb("1 + trait / 10"), members: spaced });
  const { status, stdout, stderr } = run(toml);
  assert.equal(status, 1);
  assert.match(stdout, /^kin +3 +1\.000 to 1\.100 +0\.100 +0\.500/m);
  assert.match(stdout, /^kin1 +1\.050 +1 of 1/m);
  assert.match(stderr, /^a\.toml:2:8: error: .*\[reach spread\]\n +2 \| name = "kin"\n/);
  assert.match(stderr, /\n1 problem\n$/);
});

const figureOf = (parts, clip = "") => `[[figure]]
name = "f"
clips = [${clip && '"c"'}]
part = [
${parts.join("\n")}
]
${clip && `[[clip]]\nname = "c"\nduration = 2\nloop = true\n${clip}`}`;

test("a part shows through its mask, and behind a blend, a mask or a clear stop", () => {
  const core = (here) => `{ name = "core", shape = "orb", radius = 0.3 },${mark(here)}`;
  const window = `{ name = "window", shape = "orb", radius = 0.5, opacity = 0 },`;
  const shell = (keys) => `{ name = "shell", shape = "orb", ${keys} },`;
  const stops = (color) =>
    `gradient = { from = [0, 0], to = [1, 0], stops = [[0, "red"], [0.1, "${color}"], [0.2, "red"]] }`;
  passes(figureOf([core(), window, shell(`mask = "window", mask_invert = true`)]));
  passes(figureOf([core(), shell(`blend = "multiply"`)]));
  passes(figureOf([core(), shell(stops("#0000"))]));
  passes(figureOf([core(), shell(`fill = "none", stroke = "red"`)]));
  passes(figureOf([core(), shell(`hidden = true`)]));
  fails(figureOf([core(true), window, shell(`mask = "window"`)]), "hidden part", /"core"/);
  fails(figureOf([core(true), shell(stops("blue"))]), "hidden part", /"core"/);
  const outside = shell(`mask = "window", x = 3`) + mark(true);
  fails(figureOf([core(), window, outside]), "hidden part", /"shell"/);
});

test("a loop may go on by whole laps of a trim and whole periods of its dashes", () => {
  const loop = (channel, first, last, here) =>
    figureOf(
      [`{ name = "ring", shape = "orb", stroke = "red", dash = [0.1, 0.2, 0.3] }`],
      `track = { channel = "${channel}", keys = [[0, ${first}], [2, ${last}]] }${mark(here)}`,
    );
  passes(loop("trim_offset", 0.25, -1.75));
  passes(loop("dash_offset", 0.1, 2.5));
  passes(loop("stroke", '"red"', '"#f00"'));
  fails(loop("trim_offset", 0, 0.5, true), "loop seam", /whole laps/);
  fails(loop("dash_offset", 0, 0.6, true), "loop seam", /1\.2000 on part "ring"/);
  fails(loop("stroke", '"red"', '"blue"', true), "loop seam", /another colour/);
});

test("a colour, a size or a mask can flash", () => {
  const blink = (part, channel, on, off) => {
    const keys = Array.from({ length: 21 }, (_, i) => `[${i / 10}, ${i % 2 ? off : on}]`);
    const parts = [
      `{ name = "root" },`,
      `{ name = "window", shape = "box", hidden = true },`,
      `{ name = "lamp", shape = "box", mask = "window" },`,
    ];
    const track = `track = { part = "${part}", channel = "${channel}", keys = [${keys}] }`;
    return figureOf(parts, track).replace('name = "c"', 'name = "c" # here');
  };
  fails(blink("lamp", "fill", '"white"', '"black"'), "flashing", /flash 5/);
  fails(blink("lamp", "width", 2, 0), "flashing", /flash 5/);
  fails(blink("window", "scale", 1, 0), "flashing", /flash 5/);
});
