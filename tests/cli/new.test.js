import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { anima, program, run, scratch, tryAnima } from "../support/program.js";

test("new makes the folders on the way and prints the files that it wrote", () => {
  const cwd = scratch();
  const printed = anima(["new", "game/art"], { cwd });
  assert.equal(printed, "game/art/sprout.toml\ngame/art/toadstool.toml\n");
  assert.deepEqual(readdirSync(join(cwd, "game/art")), ["sprout.toml", "toadstool.toml"]);
});

test("a new library holds a figure and a family of three, and loads with no warning", () => {
  const folder = scratch();
  anima(["new", folder]);
  const { stdout, stderr } = tryAnima(["list", "-l", folder, "--json"]);
  assert.equal(stderr, "");
  const families = JSON.parse(stdout).figures.map(({ name, family }) => [name, family]);
  assert.deepEqual(Object.fromEntries(families), {
    sprout: null,
    button: "toadstool",
    parasol: "toadstool",
    inkcap: "toadstool",
  });
});

test("a new library passes every design check", () => {
  const folder = scratch();
  anima(["new", folder]);
  const report = JSON.parse(anima(["check", folder, "--json"]));
  assert.deepEqual(report.problems, []);
  assert.deepEqual(
    report.families.map(({ name }) => name),
    ["toadstool"],
  );
});

test("the command that new suggests can be pasted into a shell, whatever the folder's name", () => {
  for (const name of ["garden", "Bo's $HOME & garden", "-garden"]) {
    const cwd = scratch();
    const { stderr } = tryAnima(["new", "--", name], { cwd });
    const command = stderr.split("\n").find((line) => line.includes("anima render"));
    const PATH = `${dirname(program)}:${process.env.PATH}`;
    run("sh", ["-c", command], { cwd, env: { ...process.env, PATH } });
    assert.equal(readFileSync(join(cwd, "sprout.gif"), "latin1").slice(0, 6), "GIF89a");
  }
});

test("new leaves a folder's other files alone", () => {
  const folder = scratch();
  writeFileSync(join(folder, "notes.txt"), "mine");
  anima(["new", folder]);
  assert.equal(readFileSync(join(folder, "notes.txt"), "utf8"), "mine");
});

test("new writes nothing if one of its files is already there", () => {
  const folder = scratch();
  writeFileSync(join(folder, "toadstool.toml"), "# mine");
  const { status, stdout, stderr } = tryAnima(["new", folder]);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /toadstool\.toml already exists/);
  assert.deepEqual(readdirSync(folder), ["toadstool.toml"]);
  assert.equal(readFileSync(join(folder, "toadstool.toml"), "utf8"), "# mine");
});

test("new does not write through a link that leads nowhere", () => {
  const cwd = scratch();
  mkdirSync(join(cwd, "garden"));
  symlinkSync("../elsewhere.toml", join(cwd, "garden/sprout.toml"));
  assert.equal(tryAnima(["new", "garden"], { cwd }).status, 1);
  assert.deepEqual(readdirSync(cwd), ["garden"]);
});

test("new refuses a file where the folder should be", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "garden"), "mine");
  const { status, stderr } = tryAnima(["new", "garden"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /garden is not a folder/);
  assert.equal(tryAnima(["new", "garden/beds"], { cwd }).status, 1);
  assert.equal(readFileSync(join(cwd, "garden"), "utf8"), "mine");
});

test("new with no folder is a wrong call", () => {
  const cwd = scratch();
  assert.equal(tryAnima(["new"], { cwd }).status, 2);
  assert.equal(tryAnima(["new", ""], { cwd }).status, 2);
  assert.deepEqual(readdirSync(cwd), []);
});
