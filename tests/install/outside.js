// Builds and runs a game in a folder of its own, outside the checkout.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { anima, attempt, root, run, scratch } from "../support/program.js";

/** A copy of one of this folder's projects. */
export function project(name) {
  const folder = join(scratch(), "my game");
  for (const from of ["game", name]) {
    cpSync(join(root, "tests/install", from), folder, { recursive: true });
  }
  return folder;
}

/** Gives what CMake said while configuring. */
export function buildProject(folder, flags, { built = "build", env } = {}) {
  const options = { cwd: folder, env };
  const configured = attempt("cmake", ["-B", built, "-G", "Ninja", ...flags], options);
  assert.equal(configured.status, 0, configured.stdout + configured.stderr);
  run("cmake", ["--build", built, "--parallel", 2], options);
  return configured.stdout + configured.stderr;
}

export function assertPlays(game, pack) {
  if (!pack) {
    pack = join(scratch(), "all.anima");
    anima(["pack", "-o", pack]);
  }
  const [lit, sounding] = run(game, [pack]).split(" ").map(Number);
  // A figure of about one unit covers at least half a disc of 24 px, and its halo far from all.
  assert.ok(lit > 900 && lit < 48000, `${lit} pixels`);
  assert.ok(sounding > 2000, `${sounding} samples`);
}
