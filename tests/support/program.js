// Runs the anima program as a user would.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.ANIMA_BUILD ?? join(root, "build/test");
export const program = process.env.ANIMA ?? join(build, "bin/anima");

/** Runs a program to its end, and gives its status, stdout and stderr. */
export function attempt(command, args, options = {}) {
  const result = spawnSync(command, args.map(String), {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    ...options,
  });
  if (result.error) throw result.error;
  return result;
}

/** The same, but it must succeed; gives its stdout. */
export function run(command, args, options = {}) {
  const { status, stdout, stderr } = attempt(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")}: ${status}\n${stdout}${stderr}`);
  return stdout;
}

export const tryAnima = (args, options) => attempt(program, args, options);
export const anima = (args, options) => run(program, args, options);

const folders = [];
process.on("exit", () => folders.forEach((path) => rmSync(path, { recursive: true, force: true })));

/** An empty folder that goes away when the tests end. */
export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), "anima-test-")));
  return folders.at(-1);
}
