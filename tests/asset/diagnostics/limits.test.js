// Each limit is refused by name, and what lies just inside it loads, under a 1 GB cap on memory.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { attempt, program, scratch } from "../../support/program.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");

function load(...texts) {
  const folder = scratch();
  texts.forEach((text, i) => writeFileSync(join(folder, `${i}.toml`), text));
  return attempt("bash", ["-c", 'ulimit -v 1000000; exec "$0" list -l "$1"', program, folder]);
}

function refuses(pattern, ...texts) {
  const { status, stderr } = load(...texts);
  assert.match(stderr.slice(0, 2000), pattern);
  assert.equal(status, 1);
  assert.ok(stderr.length < 100_000);
}

function accepts(...texts) {
  const { status, stderr } = load(...texts);
  assert.deepEqual([status, stderr], [0, ""]);
}

const figure = (part) => `figure = {name="f", part=[{name="r"}, {name="p", ${part}}]}`;
const family = (members, part, first = 0, clips = "[]") =>
  `[family]\nname="k${first}"\nclips=${clips}\npart=[{name="r"}, {name="p", ${part}}]\n` +
  times(members, (i) => `[[family.member]]\nname="m${first + i}"\nnumber=${first + i}\n`);
const keys = (count) => `{channel="x", keys=[${times(count, (i) => `[${i},0],`)}]}`;
const clip = (...tracks) => `clip = {name="c", duration=1e5, track=[${tracks}]}`;

const limits = [
  ["16 MiB", 16 << 20, (n) => "#".repeat(n)],
  ["4,096 parts", 4096, (n) => figure(`repeat=${n - 1}`)],
  ["256 levels", 256, (n) => figure(`repeat=${n - 1}, chain=true`)],
  ["100,000 keys", 100_000, (n) => clip(keys(50_000), keys(n - 50_000))],
  ["64 levels", 64, (n) => figure(`x="${"(".repeat(n)}1${")".repeat(n)}"`)],
  ["256 partials", 256, (n) => `voice = {name="v", duration=1, partial=[${"{},".repeat(n)}]}`],
  ["4,096 particles", 4096, (n) => `burst = {name="b", shape="orb", count=${n}}`],
  ["100,000 figures", 100_000, (n) => family(n, "x=0")],
];

for (const [name, most, make] of limits) {
  test(`the limit of ${name} is exact`, () => {
    accepts(make(most));
    refuses(new RegExp(`limit of ${name}`), make(most + 1));
  });
}

test("a huge count is refused before anything is made", () => {
  refuses(/limit of 4,096 parts/, figure("repeat=1e18"));
  refuses(/limit of 1,000 sides/, figure('shape="shard", sides=1e9'));
});

test("an outline of too many points is refused", () => {
  refuses(/limit of 100,000 points/, figure(`shape="path", d="M0 0${"h1v1".repeat(60_000)}"`));
});

test("what would take seconds to draw is refused, though it is one outline", () => {
  const star = 'shape="shard", sides=1000, notch=0.9, round=0.5';
  refuses(/limit of 4,000,000 outline points a figure/, figure(`repeat=4000, ${star}`));
  refuses(/limit of 4,000,000 outline points a burst/, `burst = {name="b", count=4000, ${star}}`);
  accepts(figure(`repeat=40, ${star}`));
});

test("products of limits are refused", () => {
  refuses(/limit of 500,000 parts/, family(50_000, "repeat=4000"));
  const path = `shape="path", d="M0 0${"h1v1".repeat(10_000)}"`;
  refuses(/limit of [\d,]+ outline points/, family(50_000, path));
  refuses(/limit of [\d,]+ outline points/, figure(`repeat=4000, view=[0,0,"i+1",1], ${path}`));
  refuses(/limit of [\d,]+ steps/, family(100, `repeat=4000, x="${"i+".repeat(100_000)}0"`));
});

test("a track counts for each part that it names, and for each that lags behind one", () => {
  const tracks = (part) => clip(...Array(20_000).fill(keys(1).replace("{", `{part="${part}",`)));
  const pairs = /limit of [\d,]+ pairs/;
  refuses(pairs, family(100, "repeat=4000", 0, '"c"'), tracks("p"));
  refuses(pairs, family(100, 'repeat=4000, lag="i/1000"', 0, '"c"'), tracks("r"));
  accepts(family(1, "repeat=4000", 0, '"c"'), tracks("r"));
});

test("figures are counted across files", () => {
  refuses(/limit of 100,000 figures/, family(50_001, "x=0"), family(50_000, "x=0", 60_000));
});

test("TOML that would exhaust its parser is refused", () => {
  refuses(/limit of 16 dots/, `${"a.".repeat(300_000)}a = 1`);
  refuses(/nested/, `a = ${"[".repeat(200_000)}${"]".repeat(200_000)}`);
  refuses(/limit of [\d,]+ TOML values/, `a = [${"{},".repeat(5_000_000)}]`);
  refuses(/limit of 64 levels/, figure(`x="${"2^".repeat(1_000_000)}1"`));
});

test("a flood of errors is cut short", () => {
  refuses(/error/, "=\n".repeat(500_000));
  refuses(/needs "name"/, "[[figure]]\n".repeat(300_000));
});

test("a library that loads in 1 GB is packed in it too", () => {
  const named = family(110, "repeat=4000").replace('"p"', `"${"p".repeat(250)}"`);
  const folder = scratch();
  writeFileSync(join(folder, "0.toml"), named);
  writeFileSync(
    join(folder, "1.toml"),
    family(3000, 'shape="shard", sides=1000, radius="1+trait"', 1000),
  );
  const call = 'ulimit -v 1000000; exec "$0" pack -l "$1" -o "$1/all.anima"';
  const { status, stderr } = attempt("bash", ["-c", call, program, folder]);
  assert.deepEqual([status, stderr], [0, ""]);
});
