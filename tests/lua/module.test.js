// The module in plain LuaJIT, from an installed prefix that has been moved.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { prefix } from "../c/prefix.js";
import * as scene from "../c/scene/scene.js";
import { attempt, root, run, scratch } from "../support/program.js";

const env = { ...process.env, LUA_PATH: join(prefix, "share/anima/lua/?.lua") };

test("the scene has the same poses and cues in Lua as in C++", () => {
  const call = [join(scene.folder, "scene.lua"), scene.pack];
  scene.assertSameScene(run("luajit", call, { env, input: scene.script, cwd: scratch() }));
});

test("what module_test.lua tries all holds", () => {
  const call = [join(root, "tests/lua/module_test.lua"), join(root, "tests/c/toys.toml")];
  assert.match(run("luajit", call, { env, cwd: scratch() }), /^\d\d passed$/m);
});

test("a copy with no library beside it says where it looked", () => {
  const cwd = scratch();
  cpSync(join(prefix, "share/anima/lua/anima.lua"), join(cwd, "anima.lua"));
  const { stderr } = attempt("luajit", ["-e", "require 'anima'"], { cwd });
  assert.match(stderr, /cannot find libanima_c\.so\.1 in \., /);
});
