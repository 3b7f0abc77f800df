import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { program, root, scratch } from "../support/program.js";

/** @type {import("node:child_process").ChildProcess[]} */
const children = [];

export const stopStudios = () => children.forEach((child) => child.kill());
process.on("exit", stopStudios);

/** Where this process's studios keep their drafts, in place of the user's own folder. */
export const stateFolder = scratch();

/**
 * Starts `anima studio`, and gives the URL that it prints, its port, its id and a way to end it.
 * @param {string[]} args
 */
export async function startStudio(args, port = 0) {
  const env = { ...process.env, XDG_STATE_HOME: stateFolder };
  const child = spawn(program, ["studio", ...args, "--port", String(port), "--no-open"], { env });
  const closed = once(child, "close");
  children.push(child);
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof url !== "string") throw new Error(`The studio ended at once: ${messages}`);
  /** @param {NodeJS.Signals} signal */
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    await closed;
  };
  return { url, port: Number(new URL(url).port), pid: child.pid, stop };
}

/** A studio on a folder with firefly.toml and thistle.toml. */
export async function sampleStudio() {
  const folder = scratch();
  const [firefly, thistle] = ["firefly.toml", "thistle.toml"].map((name) => {
    cpSync(join(root, "tests/data", name), join(folder, name));
    return join(folder, name);
  });
  const studio = await startStudio([folder]);
  return { ...studio, folder, firefly, thistle };
}

/**
 * Saves as some editors do, so that the file is never seen half written.
 * @param {string} file
 * @param {string} text
 */
export function saveByRename(file, text) {
  writeFileSync(`${file}.tmp`, text);
  renameSync(`${file}.tmp`, file);
}
