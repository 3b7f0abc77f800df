// The built-in library many times over, as a user's folder.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const builtin = fileURLToPath(new URL("../library", import.meta.url));

/**
 * @param {string} folder
 * @returns {string[]} the TOML files under it, relative to it
 */
function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return entry.name.endsWith(".toml") ? [entry.name] : [];
    return filesIn(join(folder, entry.name)).map((name) => join(entry.name, name));
  });
}

/**
 * Ends each asset's name, and each mention of one, with `_COPY`, and moves members' numbers on.
 * @param {string} toml
 * @param {number} copy
 * @returns {string}
 */
function renamed(toml, copy) {
  /** @param {string} text */
  const rename = (text) => text.replace(/"([^"]+)"/g, `"$1_${copy}"`);
  const asset = /^\[\[(figure|family|family\.member|clip|voice|burst|haptic|machine|font)\]\]/;
  const tables = toml.split(/^(?=\[\[?[a-z])/m).map((table) => {
    if (table.startsWith("[[machine.layer")) {
      return table.replace(/\bclip *= *"[^"]*"|\[[-\d.]+, *"[^"]*"\]/g, rename);
    }
    if (!asset.test(table)) return table;
    return table
      .replace(/^((name|voice|burst|haptic|machine) *= *"[^"]*"|clips *= *\[[^\]]*\])/gm, rename)
      .replace(/^number *= *(\d+)/m, (_, number) => `number = ${Number(number) + 100 * copy}`);
  });
  return tables.join("");
}

/**
 * Writes copy 0, 1… into `folder/0/`, `folder/1/`…, so `moth` becomes `moth_0`, `moth_1`…
 * @param {string} folder
 * @param {number} copies
 */
export function writeLibraryCopies(folder, copies) {
  for (const file of filesIn(builtin)) {
    const toml = readFileSync(join(builtin, file), "utf8");
    for (let copy = 0; copy < copies; ++copy) {
      const path = join(folder, String(copy), file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, renamed(toml, copy));
    }
  }
}
