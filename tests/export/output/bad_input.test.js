// Limits, failing disks, interrupts and awkward names, for every kind of output.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { anima, attempt, program, scratch, tryAnima } from "../../support/program.js";
import { kite, readJson } from "../pictures.js";

const extensions = ["png", "gif", "apng", "webp", "svg", "json"];
const gigabyte = "-v 1000000";

const underLimit = (limit, args, cwd) =>
  attempt("bash", ["-c", `ulimit ${limit} && exec "$@"`, "-", program, ...args], { cwd });

const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

test("past a limit, a refusal names it and takes little memory", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "age.toml"), '[clip]\nname = "age"\nduration = 3000\nloop = true');
  writeFileSync(join(cwd, "era.toml"), '[clip]\nname = "era"\nduration = 10\nloop = true');
  const era = "-l era.toml --clip era";
  const age = "-l age.toml --clip age";
  const refusals = [
    ["render moth --size 16385 -o a.png", 2, /16,384/],
    ["render moth --size 99999999999999999999x1 -o a.png", 2, /16,384/],
    ["render moth --size 16384x1 -o a.webp", 1, /16,383/],
    ["render moth --fps 1e9 -o a.gif", 2, /1,000/],
    ...extensions.slice(1).map((type) => [`render moth ${age} -o a.${type}`, 1, /10,000/]),
    ["render moth --size 16384 -o a.gif", 1, /9,000,000/],
    [`render moth ${era} --size 3000 --fps 60 -o a.apng`, 1, /4,000,000,000/],
    ["render moth --size 3000 --fps 100 -o a.webp", 1, /700,000,000/],
    ["sheet moth --size 16384 -o a.png", 1, /9,000,000/],
    [`sheet moth ${age} -o a.png`, 1, /10,000/],
    ["sheet --all --fps 1000 -o a.png", 1, /10,000/],
    ["sheet moth --max-size 16385 -o a.png", 2, /16,384/],
    ["sheet moth --max-size 32 -o a.png", 1, /--max-size/],
    ["contact --size 16384 -o a.png", 1, /16,384/],
    ["contact --figure moth --frames 10000 -o a.png", 1, /10,000/],
  ];
  for (const [call, expected, message] of refusals) {
    const { status, stderr } = underLimit(gigabyte, call.split(" "), cwd);
    assert.match(stderr, message, call);
    assert.equal(status, expected, call);
  }
  assert.deepEqual(readdirSync(cwd), ["age.toml", "era.toml"]);
});

test("a large still and a long animation stream through little memory", () => {
  const cwd = scratch();
  for (const call of [
    "--size 16384x4096 --scale 40 -o a.png",
    "--size 448 --fps 90 --clip breathe --scale 4 -o a.apng",
  ]) {
    const { status, stderr } = underLimit(
      "-v 200000",
      ["render", ...kite, ...call.split(" ")],
      cwd,
    );
    assert.equal(status, 0, stderr);
  }
  assert.equal(readFileSync(join(cwd, "a.png")).readUInt32BE(16), 16384);
});

test("a full disk leaves the earlier file whole, and no other", () => {
  for (const [command, name] of [
    ...extensions.map((type) => ["render", `a.${type}`]),
    ["sheet", "a.png"],
  ]) {
    const cwd = scratch();
    anima([command, ...kite, "--size", 16, "-o", name], { cwd });
    const before = contents(cwd);
    // One kilobyte lets a one-frame sheet's JSON through, and stops its PNG.
    const call = [command, ...kite, "--clip", "kite_wait", "--fps", 1, "-o", name];
    const { status, stderr } = underLimit("-f 1", call, cwd);
    assert.equal(status, 1, name);
    assert.match(stderr, new RegExp(`cannot write ${name}: File too large`));
    assert.deepEqual(contents(cwd), before);
  }
});

test("a place that cannot be written is named, and nothing is left", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "file"), "");
  mkdirSync(join(cwd, "taken.json"));
  for (const [call, message] of [
    ["render moth -o file/a.gif", /cannot write file\/a.gif/],
    ["render moth -o taken.json", /taken.json: it is a folder/],
    ["sheet moth --size 16 -o taken.png", /taken.json: it is a folder/],
  ]) {
    const { status, stderr } = tryAnima(call.split(" "), { cwd });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(readdirSync(cwd).sort(), ["file", "taken.json"]);
});

test("an interrupt leaves the earlier file whole, and no other", async () => {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    const cwd = scratch();
    writeFileSync(join(cwd, "a.apng"), "earlier");
    const call = ["render", ...kite, "--size", "1500", "--fps", "1000", "-o", "a.apng"];
    const child = spawn(program, call, { cwd });
    const ended = once(child, "exit");
    while (child.exitCode === null && readdirSync(cwd).length < 2) await sleep(5);
    child.kill(signal);
    assert.deepEqual(await ended, [null, signal]);
    assert.deepEqual(contents(cwd), { "a.apng": Buffer.from("earlier") });
  }
});

test("no name leaves the output folder, takes another's file or breaks the JSON", () => {
  const names = ["../up", "..", "/root", "a/b", "a_b", 'say "<hi>"', "back\\slash", "{clip}", "蛍"];
  const cwd = scratch();
  const figure = (name) =>
    `[[figure]]\nname = ${JSON.stringify(name)}\npart = [{ name = "a", shape = "orb" }]\n`;
  writeFileSync(join(cwd, "odd.toml"), names.map(figure).join(""));
  const all = ["--all", "-l", "odd.toml", "--size", 16, "--clip", "wake"];

  anima(["render", ...all, "-o", "out/{name}/{clip}.json"], { cwd });
  assert.deepEqual(readdirSync(cwd).sort(), ["odd.toml", "out"]);
  const written = readdirSync(join(cwd, "out")).map(
    (folder) => readJson(join(cwd, "out", folder, "wake.json")).nm,
  );
  assert.deepEqual(written.sort(), names.map((name) => `${name} wake`).sort());

  anima(["sheet", ...all, "-o", "sheet.png"], { cwd });
  const tags = readJson(join(cwd, "sheet.json")).meta.frameTags.map(({ name }) => name);
  assert.deepEqual(tags.sort(), names.map((name) => `${name}/wake`).sort());
});

test("a figure with nothing to show, no clips, a huge scale or one pixel still exports", () => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "bare.toml"),
    '[figure]\nname = "bare"\nclips = ["wake"]\npart = [{ name = "a" }]',
  );
  for (const subject of [
    ["bare", "-l", "bare.toml", "--size", 16],
    [...kite, "--size", 1],
    [...kite, "--size", 16, "--scale", 1e6],
  ]) {
    for (const type of extensions) anima(["render", ...subject, "-o", `a.${type}`], { cwd });
    assert.ok(readJson(join(cwd, "a.json")).op > 0);
    anima(["sheet", ...subject, "-o", "b.png"], { cwd });
    assert.ok(readJson(join(cwd, "b.json")).frames[0].frame.w > 0);
  }
});
