import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { build, root, run, scratch } from "../support/program.js";
import { assertPlays, buildProject, project } from "./outside.js";

const home = scratch();
const prefix = join(home, "moved");
run("cmake", ["--install", build, "--prefix", join(home, "first")]);
renameSync(join(home, "first"), prefix);

const filesUnder = (folder) => run("find", [".", "-type", "f"], { cwd: folder }).trim().split("\n");

test("a game builds against the CMake package, even after the prefix has moved", () => {
  const folder = project("installed");
  buildProject(folder, [`-DCMAKE_PREFIX_PATH=${prefix}`]);
  assertPlays(join(folder, "build/game"), join(folder, "build/moth.anima"));

  const assets = scratch();
  const dot = '[[figure]]\nname = "dot"\npart = [{ name = "a", shape = "orb", radius = 0.75 }]';
  writeFileSync(join(assets, "dot.toml"), dot);
  assert.equal(run(join(folder, "build/live"), [assets]), "0.75\n");
});

test("the platformer builds against the package alone, and is won by its script", () => {
  const cwd = join(scratch(), "lamplight");
  cpSync(join(root, "examples/lamplight"), cwd, { recursive: true });
  buildProject(cwd, [`-DCMAKE_PREFIX_PATH=${prefix}`, "-DCMAKE_UNITY_BUILD=ON"]);
  assert.match(
    run(join(cwd, "build/lamplight"), ["assets", "climb.txt"], { cwd }),
    /beacon is lit/,
  );
});

test("a game builds with the flags that pkg-config gives", () => {
  const cwd = project("installed");
  const description = filesUnder(prefix).find((file) => file.endsWith("/anima.pc"));
  const env = { ...process.env, PKG_CONFIG_PATH: join(prefix, description, "..") };
  const compile = (file, name) =>
    run("sh", ["-c", `c++ -std=c++20 ${file} $(pkg-config --cflags --libs ${name})`], { cwd, env });
  compile("live.cpp", "anima-sdl");
  compile("in_a_game.cpp", "anima");
  assertPlays(join(cwd, "a.out"));
});

test("nothing installed points back at the checkout", () => {
  for (const file of filesUnder(prefix).filter((name) => /\.(cmake|pc|hpp|lua)$/.test(name))) {
    assert.ok(!readFileSync(join(prefix, file), "utf8").includes(root), file);
  }
});

test("the program from the .deb and from the tarball renders a figure in any folder", () => {
  const cwd = scratch();
  run("cpack", ["--config", join(build, "CPackConfig.cmake"), "-B", "."], { cwd });
  const named = (ending) => readdirSync(cwd).find((name) => name.endsWith(ending));
  assert.match(run("dpkg-deb", ["--field", named(".deb"), "Depends"], { cwd }), /libpng/);
  run("dpkg-deb", ["--extract", named(".deb"), "deb"], { cwd });
  run("tar", ["xf", named(".tar.gz"), "--strip-components=1"], { cwd });

  for (const program of ["deb/usr/bin/anima", "bin/anima"]) {
    const elsewhere = scratch();
    run(join(cwd, program), ["render", "moth", "-o", "moth.png"], { cwd: elsewhere });
    const { width, data } = PNG.sync.read(readFileSync(join(elsewhere, "moth.png")));
    assert.equal(width, 256);
    assert.ok(data.filter((byte, at) => at % 4 === 3 && byte > 200).length > 2000);
  }
});
