import assert from "node:assert/strict";
import { test } from "node:test";
import { filesIn, layers, read, runtime } from "./files.js";

/** `anima/asset.hpp` belongs to `asset`, and `anima/anima.hpp` to the last of the runtime. */
function layerOf(path) {
  if (path === "anima/anima.h") return "c";
  const name = path.replace(/^(src|include\/anima|anima)\//, "").split(/[/.]/)[0];
  return name === "anima" ? runtime.at(-1) : name;
}

const includesOf = (text) =>
  [...text.matchAll(/^\s*#\s*include\s*([<"])([^>"]+)/gm)].map(([, mark, path]) => ({
    path,
    ours: mark === '"' || path.startsWith("anima/"),
  }));

function faultsOf(file, text) {
  const own = layerOf(file);
  if (!layers.includes(own)) return [`${file} is in no layer`];
  const banned =
    /^(thread|mutex|future|[io]?f?stream|iostream|sstream|cstdio|filesystem|format|regex)$/;
  return includesOf(text)
    .filter(({ path, ours }) => {
      if (!ours || path.startsWith("hwy/")) return runtime.includes(own) && banned.test(path);
      if (file.startsWith("include/") && !path.startsWith("anima/")) return true;
      const rank = layers.indexOf(layerOf(path));
      return rank < 0 || rank > layers.indexOf(own);
    })
    .map(({ path }) => `${file} includes ${path}`);
}

test("a folder includes only the layers above it, and the runtime no threads or I/O", () => {
  const files = [...filesIn("src", /pp$/), ...filesIn("include", /pp$/)];
  assert.ok(files.length > 100);
  assert.deepEqual(
    files.flatMap((file) => faultsOf(file, read(file))),
    [],
  );
});

test("each kind of wrong include is noticed", () => {
  for (const [file, line] of [
    ["src/ease/a.cpp", "#include <anima/motion/tweener.hpp>"],
    ["src/shape/a.cpp", '#include "render/geometry/clip.hpp"'],
    ["src/shape/a.cpp", '#include "../render/clip.hpp"'],
    ["src/figure/a.cpp", "#include <anima/anima.hpp>"],
    ["src/sound/a.cpp", "#include <thread>"],
    ["include/anima/shape/a.hpp", '#include "core/text.hpp"'],
    ["src/extras/a.cpp", ""],
  ]) {
    assert.equal(faultsOf(file, line).length, 1, line);
  }
});

test("anima.hpp brings in every public header of the runtime", () => {
  const reached = new Set();
  const follow = (file) => {
    if (reached.has(file)) return;
    reached.add(file);
    for (const { path, ours } of includesOf(read(file))) if (ours) follow(`include/${path}`);
  };
  follow("include/anima/anima.hpp");
  const headers = filesIn("include", /pp$/).filter((file) => runtime.includes(layerOf(file)));
  assert.deepEqual([...reached].sort(), headers.sort());
});
