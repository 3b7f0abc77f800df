import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/program.js";

/** The folders of src/. Each may include only those before it. */
export const runtime = "core ease motion stage shape sound figure render library".split(" ");
export const layers = [...runtime, "asset", "sdl", "c", "check", "export", "studio", "cli"];

/** The checkout's files under a folder whose paths match, relative to the checkout. */
export function filesIn(folder, pattern) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return filesIn(path, pattern);
    return pattern.test(path) ? [path] : [];
  });
}

export const read = (path) => readFileSync(join(root, path), "utf8");
