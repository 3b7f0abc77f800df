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
