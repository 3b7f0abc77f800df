// What a compiler makes of the public headers, rightly and wrongly used.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { attempt, build, root, run, scratch } from "../support/program.js";

const cache = readFileSync(join(build, "CMakeCache.txt"), "utf8");
const setting = (name) => cache.match(new RegExp(`^${name}:\\w+=(.*)$`, "m"))[1];
const compiler = setting("CMAKE_CXX_COMPILER");
const flags = ["-std=c++20", "-fno-exceptions", "-fno-rtti", `-I${join(root, "include")}`];

test("the whole interface works without exceptions or RTTI, and links nothing but motion", () => {
  const program = join(scratch(), "tour");
  const own = setting("CMAKE_CXX_FLAGS").split(" ").filter(Boolean);
  const strict = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"];
  const inputs = [join(root, "tests/motion/programs/tour.cpp"), join(build, "libanima.a"), "-lhwy"];
  run(compiler, [...flags, ...own, ...strict, ...inputs, "-o", program]);
  run(program, []);
  const symbols = run("nm", ["-C", program]);
  assert.match(symbols, /anima::Tweener::update/);
  assert.doesNotMatch(symbols, /anima::(Mixer|Rasterizer|Player|Library|Outline|parse_ease)/);
});

const misuses = [
  ["to(&name, name, 1s)", /cannot be tweened/],
  ["to(&fixed, 1.f, 1s)", /cannot be tweened/],
  ["to(&x, 1.f, 300)", /to .*Time/],
  ["sequence(delay(1s), [] {})", /wrap a callback in call/],
  ["delay(1s).on_complete([](int) {})", /takes no arguments/],
];

/** What the compiler says of a play that it must refuse. */
function refusalOf(expression) {
  const file = join(scratch(), "misuse.cpp");
  writeFileSync(
    file,
    `#include <anima/motion/tweener.hpp>
    using namespace anima;
    using namespace std::chrono_literals;
    void f(Tweener& tweens, float x, const float fixed, std::string name,
           std::vector<Scope>& scopes) {
      tweens.play(${expression});
    }`,
  );
  const { status, stderr } = attempt(compiler, [...flags, "-fsyntax-only", file]);
  assert.notEqual(status, 0);
  return stderr;
}

for (const [expression, message] of misuses) {
  test(`${expression} is a short error that says why`, () => {
    const said = refusalOf(expression);
    assert.match(said, message);
    assert.equal(said.match(/error:/g).length, 1, said);
    const lines = said.split("\n").filter((line) => !/^(In file included| +) from /.test(line));
    assert.ok(lines.length <= 14, said);
  });
}

test("a growing vector of scopes does not compile", () => {
  assert.match(refusalOf("(scopes.emplace_back(tweens), delay(1s))"), /Scope::Scope\(const/);
});
