import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { anima, scratch } from "../support/program.js";

/** Writes a gallery, and gives its folder, its URL, its catalogue and a reader of its data. */
export function writeSite(args = [], folder = join(scratch(), "the site")) {
  anima(["gallery", ...args, "-o", folder]);
  const read = (name) => {
    const script = readFileSync(join(folder, "data", name), "utf8");
    return JSON.parse(script.slice("animaData(".length, script.lastIndexOf(")")));
  };
  const url = pathToFileURL(join(folder, "index.html")).href;
  return { folder, url, read, figures: read("catalogue.js").figures };
}
