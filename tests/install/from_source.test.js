import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, run, scratch } from "../support/program.js";
import { assertPlays, buildProject, project } from "./outside.js";

function copySources(folder) {
  for (const name of ["CMakeLists.txt", "cmake", "include", "src"]) {
    cpSync(join(root, name), join(folder, name), { recursive: true });
  }
}

function assertOnlyTheRuntime(folder, built) {
  const cache = readFileSync(join(folder, "build/CMakeCache.txt"), "utf8");
  assert.doesNotMatch(cache, /^(ANIMA_TOML|CLI11|nlohmann|PNG|SDL2|GTest|PKG_CONFIG)/m);
  const libraries = readdirSync(join(folder, built)).filter((name) => name.endsWith(".a"));
  assert.deepEqual(libraries, ["libanima.a"]);
}

test("FetchContent builds the runtime alone, from a git URL", () => {
  const cwd = scratch();
  copySources(cwd);
  run("git", ["init", "-q", "-b", "main"], { cwd });
  run("git", ["add", "."], { cwd });
  run("git", ["-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "all"], { cwd });

  const folder = project("fetched");
  assert.doesNotMatch(buildProject(folder, `-DANIMA_URL=file://${cwd}`), /HIGHWAY/);
  assertOnlyTheRuntime(folder, "build/_deps/anima-build");
  assertPlays(join(folder, "build/game"));
});

test("add_subdirectory needs only a compiler, and says loudly that Highway is missing", () => {
  const folder = project("nested");
  copySources(join(folder, "anima"));
  const said = buildProject(folder, "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON");
  assert.match(said, /CMake Warning[^]*HIGHWAY WAS NOT FOUND/);
  assertOnlyTheRuntime(folder, "build/anima");
  assertPlays(join(folder, "build/game"));
});
