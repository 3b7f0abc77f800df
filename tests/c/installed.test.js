// C and Python programs against an installed prefix.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildProject } from "../install/outside.js";
import { anima, attempt, root, run, scratch } from "../support/program.js";
import { libraries, prefix } from "./prefix.js";
import * as scene from "./scene/scene.js";

const cwd = scratch();
cpSync(join(root, "tests/c/programs"), cwd, { recursive: true });
anima(["pack", "moth", "-o", "creatures.anima"], { cwd });
const input = readFileSync(join(cwd, "creatures.anima"));
const env = { ...process.env, PKG_CONFIG_PATH: join(libraries, "pkgconfig") };
const withLibrary = { cwd, env: { ...env, LD_LIBRARY_PATH: libraries } };

function compile(file, libs = "$(pkg-config --libs anima-c)") {
  const strict = "-std=c99 -pedantic -Wall -Wextra -Werror";
  run("sh", ["-c", `cc ${strict} '${file}' $(pkg-config --cflags anima-c) ${libs}`], { cwd, env });
  return join(cwd, "a.out");
}

/** A moth of about one unit at 24 px covers hundreds of pixels, around where it was put. */
function assertMoth(pixels) {
  assert.equal(pixels.length, 400 * 240 * 4);
  const solid = [...Array(400 * 240).keys()].filter((at) => pixels[4 * at + 3] > 200);
  assert.ok(solid.length > 300 && solid.length < 5000, `${solid.length} pixels`);
  const mean = (of) => solid.reduce((sum, at) => sum + of(at), 0) / solid.length;
  assert.ok(Math.abs(mean((at) => at % 400) - 119.5) < 1);
  assert.ok(Math.abs(mean((at) => Math.floor(at / 400)) - 80) < 15);
}

const pixelsOf = (program, options = { cwd }) =>
  run(program, [], { ...options, input, encoding: "buffer" });

test("a project that is all C finds the shared and the static library with CMake", () => {
  buildProject(cwd, [`-DCMAKE_PREFIX_PATH=${prefix}`]);
  assertMoth(pixelsOf("build/game"));
  assertMoth(pixelsOf("build/static_game"));
  assert.doesNotMatch(run("ldd", ["build/static_game"], { cwd }), /anima_c/);
});

test("pkg-config gives the flags of both, and a damaged pack is only a message", () => {
  assertMoth(pixelsOf(compile("first_frame.c"), withLibrary));
  const cut = attempt("./a.out", [], { ...withLibrary, input: input.subarray(0, 900) });
  assert.equal(cut.status, 0);
  assert.match(cut.stderr, /the pack is cut short/);

  const libs = "$(pkg-config --static --libs anima-c | sed s/-lanima_c/-l:libanima_c.a/)";
  assertMoth(pixelsOf(compile("first_frame.c", libs)));
});

test("Python draws the same pixels", () => {
  const pixels = run("python3", ["first_frame.py"], { ...withLibrary, encoding: "buffer" });
  assert.ok(pixels.equals(pixelsOf(compile("first_frame.c"), withLibrary)));
});

test("the manual's other examples do what it says", () => {
  // A quarter of the ring runs from its top, at x = 40, to x = 70, and is 3 wide on each side.
  const expected = /^(step\n)+drawn, heard\nring 37 73\nlanded at 200\n$/;
  assert.match(run(compile("manual.c"), [], withLibrary), expected);
});

test("the scene has the same poses and cues in C as in C++", () => {
  const program = compile(join(scene.folder, "scene.c"));
  scene.assertSameScene(run(program, [scene.pack], { ...withLibrary, input: scene.script }));
});
