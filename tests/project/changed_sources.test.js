// Which files the lint reads, in a small repository of its own.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root, run, scratch } from "../support/program.js";

/** What is chosen after `change`, which is given ways to write a file and to commit. */
function chosenAfter(change, base = "base") {
  const cwd = scratch();
  const git = (...args) =>
    run("git", ["-c", "user.name=test", "-c", "user.email=", ...args], { cwd });
  const write = (path, text) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  const commit = () => [git("add", "."), git("commit", "-qm", "work")];
  git("init", "-q");
  write("include/anima/deep.hpp", "");
  write("src/a/one.hpp", "#include <anima/deep.hpp>");
  write("src/a/one.cpp", '#include "a/one.hpp"');
  write("src/a/two.cpp", "");
  commit();
  git("tag", "base");
  change({ write, commit, remove: (path) => rmSync(join(cwd, path)) });
  const printed = run("node", [join(root, "scripts/changed_sources.js"), base], { cwd });
  return printed.split("\n").filter(Boolean).sort();
}

const both = ["src/a/one.cpp", "src/a/two.cpp"];

test("a source is read whether its change is committed, not committed or a new file", () => {
  const chosen = chosenAfter(({ write, commit }) => {
    write("src/a/one.cpp", "int one;");
    commit();
    write("src/a/two.cpp", "int two;");
    write("tests/new.cpp", "");
  });
  assert.deepEqual(chosen, [...both, "tests/new.cpp"]);
});

test("a changed header brings one source that includes it, however deeply", () => {
  const chosen = chosenAfter(({ write }) => write("include/anima/deep.hpp", "int deep();"));
  assert.deepEqual(chosen, ["src/a/one.cpp"]);
});

test("a header that nothing includes is read by itself, and a deleted file is not read", () => {
  const chosen = chosenAfter(({ write, remove }) => {
    write("src/a/lone.hpp", "");
    remove("src/a/two.cpp");
  });
  assert.deepEqual(chosen, ["src/a/lone.hpp"]);
});

test("new rules, or a base that is not in the history, bring everything", () => {
  assert.deepEqual(
    chosenAfter(({ write }) => write(".clang-tidy", "Checks: '*'")),
    both,
  );
  assert.deepEqual(
    chosenAfter(() => {}, "0123abc"),
    both,
  );
});
