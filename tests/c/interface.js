// The binary interface of <anima/anima.h>, a fact to a line, as a 64-bit compiler lays it out. Run
// by itself, this rewrites interface.txt.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root, run, scratch } from "../support/program.js";

export const pinned = join(root, "tests/c/interface.txt");

const header = readFileSync(join(root, "include/anima/anima.h"), "utf8")
  .replace(/\/\*[^]*?\*\//g, "")
  .replace(/^(#|extern "C").*/gm, "")
  .replace(/\s+/g, " ");

export const functions = [...header.matchAll(/([\w *]+?) (anima_\w+)\((.*?)\);/g)].map(
  ([, result, name, parameters]) => {
    const types = parameters.split(", ").map((parameter) => parameter.replace(/ \w+$/, ""));
    return { name, types, line: `${name}: ${result.trim()} (${types.join(", ")})` };
  },
);

export const structs = [...header.matchAll(/struct (\w+) \{(.*?)\}/g)].map(([, name, body]) => {
  const fields = [...body.matchAll(/ (.*?) ((?:\w+, )*\w+)(\[\d+\])?;/g)].flatMap(
    ([, type, names, count = ""]) => names.split(", ").map((key) => ({ key, type: type + count })),
  );
  return { name, fields };
});

export function interfaceLines() {
  const prints = structs.flatMap(({ name, fields }) => [
    `printf("${name}: %zu bytes\\n", sizeof(${name}));`,
    ...fields.map(
      ({ key, type }) => `printf("${name}.${key}: ${type} at %zu\\n", offsetof(${name}, ${key}));`,
    ),
  ]);
  const cwd = scratch();
  const source = `#include <anima/anima.h>\n#include <stdio.h>\nint main(void) {${prints.join("\n")}}`;
  // A struct with a gap at its end would not be seen to grow into it.
  run("cc", ["-Wpadded", "-Werror", "-I", join(root, "include"), "-xc", "-"], {
    cwd,
    input: source,
  });
  return [
    ...header.match(/ANIMA_\w+ = -?\d+/g),
    ...header.match(/typedef \w+ anima_\w+(?=;)/g),
    ...run("./a.out", [], { cwd }).trim().split("\n"),
    ...functions.map(({ line }) => line),
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(pinned, interfaceLines().join("\n") + "\n");
}
