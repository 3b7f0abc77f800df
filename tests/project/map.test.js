// The map in docs/contributing.md is the tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { root, run } from "../support/program.js";
import { filesIn, layers, read } from "./files.js";

const namesIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, name]) => name);

const [sources, others] = read("docs/contributing.md")
  .split(/^## /m)
  .find((section) => section.startsWith("The map"))
  .match(/(^\|.*\n)+/gm)
  .map((table) => table.trim().split("\n").slice(2))
  .map((rows) => rows.map((row) => row.split("|").slice(1, -1).map(namesIn)));

const foldersOf = (files) => [...new Set(files.map((file) => file.replace(/\/[^/]*$/, "")))].sort();

test("the map has every folder and room of src/, in the order of the layers, and no other", () => {
  assert.deepEqual(
    sources.map(([, [folder]]) => folder),
    layers,
  );
  const mapped = sources.flatMap(([, [folder], , rooms]) =>
    rooms.map((room) => `src/${folder}/${room}`),
  );
  const rooms = foldersOf(filesIn("src", /^src\/[^/]+\/[^/]+\//));
  assert.deepEqual(mapped.sort(), rooms);
});

test("the map has every folder beside src/", () => {
  const files = run("git", ["ls-files"], { cwd: root });
  const folders = [...new Set(files.match(/^\w+(?=\/)/gm))].sort();
  assert.deepEqual(["src", ...others.flatMap(([names]) => names)].sort(), folders);
});
