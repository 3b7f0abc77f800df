import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { program, root, scratch } from "../support/program.js";

/** @type {(() => Promise<void>)[]} */
const stoppers = [];

export const stopStudios = () => Promise.all(stoppers.map((stop) => stop()));

/**
 * Starts `anima studio`, and gives the URL that it prints, its port and a way to end it.
 * @param {string[]} args
 */
export async function startStudio(args, port = 0) {
  const child = spawn(program, ["studio", ...args, "--port", String(port), "--no-open"]);
  const closed = once(child, "close");
  const end = () => child.kill();
  process.on("exit", end);
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof url !== "string") throw new Error(`The studio ended at once: ${messages}`);
  const stop = async () => {
    process.off("exit", end);
    end();
    await closed;
  };
  stoppers.push(stop);
  return { url, port: Number(new URL(url).port), stop };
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
