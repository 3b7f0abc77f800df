import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { attempt, build, root, run, scratch } from "../support/program.js";
import { assertPlays, buildProject, project } from "./outside.js";

function copySources(folder) {
  for (const name of ["CMakeLists.txt", "cmake", "include", "src"]) {
    cpSync(join(root, name), join(folder, name), { recursive: true, preserveTimestamps: true });
  }
}

function assertOnlyTheRuntime(built, animaFolder) {
  const cache = readFileSync(join(built, "CMakeCache.txt"), "utf8");
  assert.doesNotMatch(cache, /^(ANIMA_TOML|CLI11|nlohmann|PNG|SDL2|GTest|PKG_CONFIG)/m);
  const libraries = readdirSync(join(built, animaFolder)).filter((name) => name.endsWith(".a"));
  assert.deepEqual(libraries, ["libanima.a"]);
}

test("FetchContent needs only a compiler, and says loudly that Highway is missing", () => {
  const cwd = scratch();
  copySources(cwd);
  run("git", ["init", "-q", "-b", "main"], { cwd });
  run("git", ["add", "."], { cwd });
  run("git", ["-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "all"], { cwd });

  const folder = project("fetched");
  const flags = [
    `-DANIMA_URL=file://${cwd}`,
    "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON",
    "-DANIMA_UNITY=ON",
  ];
  assert.match(buildProject(folder, flags), /CMake Warning[^]*HIGHWAY WAS NOT FOUND/);
  assertOnlyTheRuntime(join(folder, "build"), "_deps/anima-build");
  assertPlays(join(folder, "build/game"));
});

test("add_subdirectory builds the runtime alone, with Highway", () => {
  const folder = project("nested");
  copySources(join(folder, "anima"));
  // With the tests' own flags, and the sources where their build sees them, ccache has every object.
  const cache = readFileSync(join(build, "CMakeCache.txt"), "utf8");
  const flags = cache
    .match(/^(CMAKE_BUILD_TYPE|ANIMA_WERROR|ANIMA_UNITY):.*/gm)
    .map((line) => `-D${line}`);
  const built = join(folder, "anima/build/game");
  const env = { ...process.env, CCACHE_BASEDIR: folder };
  assert.doesNotMatch(buildProject(folder, flags, { built, env }), /HIGHWAY/);
  assertOnlyTheRuntime(built, "anima");
  assertPlays(join(built, "game"));
});

test("ANIMA_WITHOUT defines a name for each feature listed, and refuses one that is unknown", () => {
  const cwd = project("nested");
  copySources(join(cwd, "anima"));
  const configure = (list) =>
    attempt("cmake", ["-B", "build", "-G", "Ninja", `-DANIMA_WITHOUT=${list}`], { cwd });
  const defined = (list) => {
    assert.equal(configure(list).status, 0);
    const commands = readFileSync(join(cwd, "build/build.ninja"), "utf8");
    return [...new Set(commands.match(/(?<=-DANIMA_WITHOUT_)\w+/g))];
  };
  assert.deepEqual(defined(""), []);
  assert.deepEqual(defined("machines"), ["MACHINES"]);
  assert.deepEqual(defined("constraints;machines"), ["CONSTRAINTS", "MACHINES"]);
  const { status, stderr } = configure("machines;gravity");
  assert.notEqual(status, 0);
  assert.match(stderr, /no feature called "gravity"; they are: constraints/);
});
