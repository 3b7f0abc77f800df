// The C library's binary interface changes only when interface.txt does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, root, run } from "../support/program.js";
import { functions, interfaceLines, pinned } from "./interface.js";

const lines = readFileSync(pinned, "utf8").trim().split("\n");

test("the header's constants, layouts and functions are those of interface.txt", () => {
  // A line there stays for good, except that a struct with a `size` may grow. ./dev names adds more.
  assert.deepEqual(interfaceLines(), lines);
});

test("the shared library exports those functions, and nothing else", () => {
  const library = join(build, "lib/libanima_c.so.1");
  const exported = run("nm", ["-D", "--defined-only", "-j", library]).trim().split("\n");
  const listed = lines.filter((line) => line.endsWith(")")).map((line) => line.split(":")[0]);
  assert.ok(listed.length > 150);
  assert.deepEqual(exported.sort(), listed.sort());
  assert.match(run("readelf", ["-d", library]), /soname: \[libanima_c\.so\.1\]/);
});

test("the random calls leave out no function that takes a context", () => {
  const source = readFileSync(join(root, "tests/c/random_calls_test.cpp"), "utf8");
  const missing = functions
    .filter(({ name, types }) => types[0] === "anima_context*" && !source.includes(`CALL(${name})`))
    .map(({ name }) => name);
  assert.deepEqual(missing, ["anima_destroy"]);
});
