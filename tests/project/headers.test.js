import assert from "node:assert/strict";
import { test } from "node:test";
import { filesIn, read } from "./files.js";

/** Four words or more, before any code. A comment with `///` is about the declaration under it. */
function opensWithComment(text) {
  const [, comment] = text.match(/^(?:#pragma once\n+)?((?:\/\/(?!\/).*\n)*)/);
  return (comment.match(/\w+/g) ?? []).length >= 4;
}

test("every header opens with a comment on what it is for", () => {
  const headers = ["include", "src"].flatMap((folder) => filesIn(folder, /\.hpp$/));
  assert.ok(headers.length > 100);
  assert.deepEqual(
    headers.filter((header) => !opensWithComment(read(header))),
    [],
  );
});

test("a comment further down, or a word or two, does not count", () => {
  assert.ok(opensWithComment("#pragma once\n\n// Sorts the parts by depth.\n"));
  for (const text of [
    "#include <span>\n\n// Sorts the parts by depth.\n",
    "/// Sorts the parts by depth.\nvoid sort();\n",
    "// Sorting.\n",
  ]) {
    assert.ok(!opensWithComment(`#pragma once\n\n${text}`), text);
  }
});

test("the runtime uses nothing that the standard library of Emscripten 3.1 lacks", () => {
  const runtime = /^(include|src\/(core|ease|motion|stage|shape|sound|figure|render|library))\//;
  const files = ["include", "src"].flatMap((folder) => filesIn(folder, /\.[ch]pp$/));
  const lacking = (file) => /^[^/\n]*std::(ranges::|views::|bit_cast)/m.test(read(file));
  assert.deepEqual(
    files.filter((file) => runtime.test(file) && lacking(file)),
    [],
    "src/core/spans.hpp has what takes their place",
  );
});
