// Runs the anima program as a user would.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {(string | number)[]} Args */
/** @typedef {Partial<import("node:child_process").SpawnSyncOptionsWithStringEncoding>} Options */

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.ANIMA_BUILD ?? join(root, "build/test");
export const program = process.env.ANIMA ?? join(build, "bin/anima");

/**
 * Runs a program to its end, and gives its status, stdout and stderr.
 * @param {string} command
 * @param {Args} args
 * @param {Options} options
 */
export function attempt(command, args, options = {}) {
  const result = spawnSync(command, args.map(String), {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    ...options,
  });
  if (result.error) throw result.error;
  return result;
}

/**
 * The same, but it must succeed; gives its stdout.
 * @param {string} command
 * @param {Args} args
 * @param {Options} options
 */
export function run(command, args, options = {}) {
  const { status, stdout, stderr } = attempt(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")}: ${status}\n${stdout}${stderr}`);
  return stdout;
}

/** @type {(args: Args, options?: Options) => ReturnType<typeof attempt>} */
export const tryAnima = (args, options) => attempt(program, args, options);
/** @type {(args: Args, options?: Options) => string} */
export const anima = (args, options) => run(program, args, options);

/** @type {string[]} */
const folders = [];
process.on("exit", () => folders.forEach((path) => rmSync(path, { recursive: true, force: true })));

/** An empty folder that goes away when the tests end. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "anima-test-"));
  folders.push(folder);
  return folder;
}
