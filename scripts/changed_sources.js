// Usage: node changed_sources.js BASE. Prints the .cpp files of the checkout in the working folder
// that clang-tidy must read to see all that differs from that commit.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** A change to one of these can make any file fail. */
const rules = [".clang-tidy"];

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {string[]}
 */
function pathsFromGit(command, ...args) {
  const printed = execFileSync("git", [command, "-z", ...args], { encoding: "utf8" });
  return printed.split("\0").filter((path) => existsSync(path));
}

const untracked = pathsFromGit("ls-files", "--others", "--exclude-standard");
const code = [...pathsFromGit("ls-files"), ...untracked].filter((path) => /\.[ch]pp$/.test(path));
const sources = code.filter((path) => path.endsWith(".cpp"));

/**
 * The files that one includes by itself: from beside it, or from a folder that the build searches.
 * @param {string} file
 * @returns {string[]}
 */
function includesOf(file) {
  const folders = [file.replace(/[^/]*$/, ""), "src/", "include/", "tests/", "bench/", "examples/"];
  return [...readFileSync(file, "utf8").matchAll(/^\s*#\s*include\s*["<]([^">]+)/gm)].flatMap(
    ([, name]) => folders.map((folder) => folder + name).find((path) => code.includes(path)) ?? [],
  );
}

const includes = new Map(code.map((file) => [file, includesOf(file)]));

/**
 * Those files, and all that they include.
 * @param {string[]} files
 * @returns {Set<string>}
 */
function reachOf(files) {
  const reached = new Set(files);
  for (const file of reached) for (const next of includes.get(file) ?? []) reached.add(next);
  return reached;
}

/**
 * @param {string} base
 * @returns {string[]}
 */
function sourcesToRead(base) {
  // As in a shallow clone: nothing is known to be clean.
  if (spawnSync("git", ["merge-base", "--is-ancestor", base, "HEAD"]).status !== 0) return sources;
  const changed = [...pathsFromGit("diff", "--name-only", "--no-renames", base), ...untracked];
  if (changed.some((path) => rules.includes(path))) return sources;

  const chosen = sources.filter((source) => changed.includes(source));
  for (const header of changed.filter((path) => path.endsWith(".hpp"))) {
    if (reachOf(chosen).has(header)) continue;
    // Its own source first, which uses the most of it. With no user, it is read by itself.
    const users = sources.filter((source) => reachOf([source]).has(header));
    chosen.push(users.find((user) => user === header.replace(/hpp$/, "cpp")) ?? users[0] ?? header);
  }
  return chosen;
}

for (const source of sourcesToRead(process.argv[2])) console.log(source);
