// A game on Windows may include <windows.h> first, with all of its macros.
import { join } from "node:path";
import { test } from "node:test";
import { filesIn, read } from "../project/files.js";
import { root, run } from "../support/program.js";

/** Those that a name in Anima's style could meet. The standard library copes with them there. */
const macros = [
  "min(a, b)",
  "max(a, b)",
  ..."near far small hyper pascal cdecl interface ERROR IN OUT OPTIONAL RGB".split(" "),
  ..."DrawText DrawState GetObject LoadImage LoadLibrary PlaySound SendMessage Yield".split(" "),
];

test("the public headers compile under the macros of windows.h", () => {
  const headers = filesIn("include", /\.hpp$/);
  const others = headers.flatMap((path) => read(path).match(/^#include <(?!anima\/).*/gm) ?? []);
  const input = [
    ...new Set(others),
    ...macros.map((macro) => `#define ${macro} @`),
    ...headers.map((path) => `#include "${join(root, path)}"`),
  ].join("\n");
  const sdl = run("pkg-config", ["--cflags-only-I", "sdl2"]).split(/\s+/).filter(Boolean);
  const flags = ["-std=c++20", "-fsyntax-only", `-I${join(root, "include")}`, ...sdl];
  run("c++", [...flags, "-x", "c++", "-"], { input });
});
