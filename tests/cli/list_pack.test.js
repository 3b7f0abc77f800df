import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, root, run, scratch, tryAnima } from "../support/program.js";

const firefly = join(root, "tests/data/firefly.toml");
const thistle = join(root, "tests/data/thistle.toml");
const list = (...paths) =>
  JSON.parse(anima(["list", "--json", ...paths.flatMap((path) => ["-l", path])]));
const names = (listing) => listing.figures.map((figure) => figure.name);

test("list gives the user's assets and what they need, with null for what does not apply", () => {
  const listing = list(firefly, thistle);
  assert.deepEqual(names(listing), ["verge", "highland", "stray", "firefly"]);
  assert.deepEqual(listing.clips, ["blink_out", "breathe", "hover", "release", "wake"]);
  assert.deepEqual(listing.voices, ["seedpod"]);
  const { reach, ...rest } = listing.figures[3];
  assert.ok(reach > 1.1 && reach < 1.2);
  assert.deepEqual(rest, {
    name: "firefly",
    title: "Firefly",
    line: "It carries the evening a little way.",
    family: null,
    number: null,
    rarity: null,
    clips: ["hover", "blink_out"],
    voice: null,
  });
  const { family, number, rarity, voice } = listing.figures[1];
  assert.deepEqual([family, number, rarity, voice], ["thistle", 202, "rare", "seedpod"]);
});

test("list keeps a user's text as text, and measures reach", () => {
  const file = join(scratch(), "é t.toml");
  writeFileSync(
    file,
    `[figure]\nname = 'é "\\'\nline = "a\\nb"\npart = { name = "a", shape = "orb", x = 3, y = 4 }`,
  );
  const [{ name, line, reach }] = list(file).figures;
  assert.deepEqual([name, line, reach], ['é "\\', "a\nb", 6]);
});

test("list writes a table for people", () => {
  const text = anima(["list", "-l", thistle]);
  assert.match(text, /^202 +highland +thistle +rare +\d\.\d{3} +seedpod +breathe, wake, release$/m);
  assert.match(text, /^voices: seedpod$/m);
});

test("errors go to standard error with status 1, and warnings leave it 0", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "bad.toml"), "[clip]\nname = 'c'\nduration = 0,5\n");
  const bad = tryAnima(["list", "--json", "-l", "bad.toml"], { cwd });
  assert.deepEqual([bad.status, bad.stdout], [1, ""]);
  assert.match(bad.stderr, /^bad\.toml:3:12: error: a number cannot have a decimal comma\n/);
  writeFileSync(
    join(cwd, "low.toml"),
    "voice = { name = 'v', duration = 1, attack = 0, noise = {} }",
  );
  const low = tryAnima(["list", "--json", "-l", "low.toml"], { cwd });
  assert.deepEqual([low.status, JSON.parse(low.stdout).voices], [0, ["v"]]);
  assert.match(low.stderr, /^low\.toml:1:46: warning: /);
});

test("a pack lists and poses as its TOML does, and packs to the same bytes", () => {
  const cwd = scratch();
  anima(["pack", "-l", firefly, "-l", thistle, "-o", "a.anima"], { cwd });
  anima(["pack", "-l", "a.anima", "-o", "b.anima"], { cwd });
  assert.deepEqual(list(join(cwd, "a.anima")), list(firefly, thistle));
  assert.ok(readFileSync(join(cwd, "a.anima")).equals(readFileSync(join(cwd, "b.anima"))));
  const pose = (from) =>
    anima(["pose", "firefly", "--clip", "hover", "--time", 0.3, "-l", from], { cwd });
  assert.equal(pose("a.anima"), pose(firefly));
});

test("the whole built-in library packs", () => {
  const pack = join(scratch(), "all.anima");
  anima(["pack", "-o", pack]);
  assert.deepEqual(list(pack), list());
});

test("a pack of named figures holds what they need and what is asked for", () => {
  const pack = join(scratch(), "some.anima");
  const from = ["-l", firefly, "-l", thistle, "-o", pack];
  anima(["pack", "stray", "--voice", "coin", "--clip", "hover", "--font", "tuffy", ...from]);
  const listing = list(pack);
  assert.deepEqual(names(listing), ["stray"]);
  assert.deepEqual(listing.clips, ["breathe", "hover", "release", "wake"]);
  assert.deepEqual(listing.voices, ["coin", "seedpod"]);
  assert.deepEqual(listing.fonts, ["tuffy"]);
  anima(["pack", "--family", "thistle", ...from]);
  assert.deepEqual(names(list(pack)), ["verge", "highland", "stray"]);
});

test("a header holds the same bytes, aligned, in C and in C++", () => {
  const cwd = scratch();
  anima(["pack", "-l", firefly, "-o", "a.anima"], { cwd });
  anima(["pack", "-l", firefly, "-o", "2 é-flies.h"], { cwd });
  writeFileSync(
    join(cwd, "dump.c"),
    `#include <stdio.h>
     #include "2 é-flies.h"
     int main(void) {
       fwrite(anima_2_flies_pack, 1, sizeof anima_2_flies_pack, stdout);
       return (size_t)anima_2_flies_pack % 4;
     }`,
  );
  for (const language of ["c", "c++"]) {
    run("cc", ["-x", language, "-Wall", "-Werror", "-pedantic", "dump.c", "-o", "dump"], { cwd });
    assert.ok(
      run("./dump", [], { cwd, encoding: "buffer" }).equals(readFileSync(join(cwd, "a.anima"))),
    );
  }
  anima(["pack", "-l", firefly, "-o", "b.h", "--array", "flies"], { cwd });
  assert.match(readFileSync(join(cwd, "b.h"), "utf8"), /char flies\[/);
});

test("a pack that fails leaves the earlier one whole", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.anima"), "earlier");
  const missing = tryAnima(["pack", "firefy", "-l", firefly, "-o", "a.anima"], { cwd });
  assert.equal(missing.status, 1);
  assert.match(missing.stderr, /did you mean "firefly"\?/);
  assert.equal(tryAnima(["pack", "-o", "a.toml"], { cwd }).status, 2);
  assert.equal(tryAnima(["pack", "-o", "a.h", "--array", "a;b"], { cwd }).status, 2);
  assert.deepEqual(readdirSync(cwd), ["a.anima"]);
  assert.equal(readFileSync(join(cwd, "a.anima"), "utf8"), "earlier");
});

test("a built-in figure or clip can be named beside a library that needs neither", () => {
  const cwd = scratch();
  const bytesOf = (...args) => {
    anima(["render", ...args, "--size", "32", "-o", "a.png"], { cwd });
    return readFileSync(join(cwd, "a.png"));
  };
  assert.deepEqual(bytesOf("moth", "-l", firefly), bytesOf("moth"));
  const turned = bytesOf("firefly", "-l", firefly, "--clip", "turn", "--time", "0.3");
  assert.notDeepEqual(turned, bytesOf("firefly", "-l", firefly));
});
