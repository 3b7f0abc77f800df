// Anima, installed outside the checkout and then moved.
import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { build, run, scratch } from "../support/program.js";

const home = scratch();
export const prefix = join(home, "moved");
run("cmake", ["--install", build, "--prefix", join(home, "first")]);
renameSync(join(home, "first"), prefix);

export const libraries = readdirSync(prefix)
  .map((name) => join(prefix, name))
  .find((folder) => existsSync(join(folder, "libanima_c.so.1")));
