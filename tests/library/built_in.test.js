// The figures that the program carries.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { anima, root, scratch, tryAnima } from "../support/program.js";

const families = "vesper ember tide bloom frost chime lantern current prism aurora".split(" ");
const references = ["blossom", "hare", "hero", "jellyfish", "moth", "paper_lantern", "seedhead"];
const widgets = "button checkbox face health_bar progress_ring score speech_bubble toast toggle"
  .split(" ")
  .map((name) => `ui_${name}`);
const sharedClips = ["breathe", "wake", "release", "turn", "flutter", "drift"];

const { figures } = JSON.parse(anima(["list", "--json"]));
const members = figures.filter(({ family }) => family).sort((a, b) => a.number - b.number);

const read = (path) => readFileSync(join(root, path), "utf8");
/** A family's file in pieces: the drawing, and then each member. */
const piecesOf = (family) => read(`library/families/${family}.toml`).split("[[family.member]]");
const valueOf = (key, text) => text.match(new RegExp(`^${key} = (.*)$`, "m"))?.[1];

test("the members are numbered from 1 to 100, ten to a family", () => {
  assert.deepEqual(
    members.map(({ number, family }) => [number, family]),
    Array.from({ length: 100 }, (_, i) => [i + 1, families[Math.floor(i / 10)]]),
  );
});

test("the figures with no family are the reference figures and the widgets", () => {
  const names = figures.filter(({ family }) => !family).map(({ name }) => name);
  assert.deepEqual(names.sort(), [...references, ...widgets]);
});

test("number 1 has a reach of 1.000", () => {
  assert.equal(members[0].reach.toFixed(3), "1.000");
});

test("the library passes every design check", () => {
  const report = JSON.parse(anima(["check", "--json"]));
  assert.deepEqual(report.problems, []);
  assert.deepEqual(report.families.map(({ name }) => name).sort(), [...families].sort());
});

test("every figure has a title, a line of its own, a voice, an idle and the shared clips", () => {
  for (const { name, title, line, voice, clips } of figures) {
    assert.ok(title && voice, name);
    assert.match(line, /^[A-Z].*\.$/, name);
    assert.ok(!sharedClips.includes(clips[0]), name);
    assert.deepEqual(clips.slice(-6), sharedClips, name);
  }
  assert.equal(new Set(figures.map(({ line }) => line)).size, figures.length);
});

test("no two families share an idle, a voice, a haptic or a burst", () => {
  for (const key of ["clips", "voice", "haptic", "burst"]) {
    const values = families.map((family) => valueOf(key, piecesOf(family)[0]));
    assert.equal(new Set(values.filter(Boolean)).size, 10, key);
  }
});

test("every member sets its four knobs and its colours, and has a pentatonic pitch", () => {
  const written = families.flatMap((family) => piecesOf(family).slice(1));
  assert.equal(written.length, 100);
  for (const member of written) {
    for (const key of ["trait", "accent", "count", "tilt", "rarity", "glow"]) {
      assert.ok(valueOf(key, member), `no ${key} in${member}`);
    }
    assert.match(member, /^(paints = |\[family\.member\.paints])/m);
    const semitones = 12 * Math.log2(Number(valueOf("pitch", member)) / 440) + 69;
    assert.ok(Math.abs(semitones - Math.round(semitones)) < 0.01, member);
    assert.ok([0, 2, 4, 7, 9].includes(Math.round(semitones) % 12), member);
  }
});

test("every family loads and keeps a sensible size at the corners of its knobs", () => {
  const ends = { trait: [0, 1], accent: [0, 1], count: [1, 12], tilt: [-180, -45, 45, 180] };
  const corners = Object.entries(ends).reduce(
    (all, [knob, values]) => all.flatMap((text) => values.map((v) => `${text}${knob} = ${v}\n`)),
    [""],
  );
  const probes = corners.map(
    (knobs, i) => `[[family.member]]\nnumber = ${i + 1}\nname = "corner_${i}"\n${knobs}`,
  );
  for (const family of families) {
    const file = join(scratch(), "corners.toml");
    writeFileSync(file, piecesOf(family)[0] + probes.join(""));
    const { stdout, stderr } = tryAnima(["list", "-l", file, "--json"]);
    assert.equal(stderr, "", family);
    const reaches = JSON.parse(stdout).figures.map(({ reach }) => reach);
    assert.equal(reaches.length, 32);
    assert.ok(Math.min(...reaches) > 0.7 && Math.max(...reaches) < 4, `${family}: ${reaches}`);
  }
});

test("the manual says of each knob what its family says", () => {
  const page = read("docs/library.md");
  for (const family of families) {
    const [drawing] = piecesOf(family);
    const words = ["trait", "accent", "count", "tilt"].map((k) => JSON.parse(valueOf(k, drawing)));
    assert.ok(page.includes(`| \`${family}\` | ${words.join(" | ")} |`), family);
  }
});
