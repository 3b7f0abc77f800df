// Whole commands on the built-in library and on ten copies of it. The last line is the most that
// any time or memory grew, which should be about ten or less.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { anima, attempt, program, scratch } from "../../tests/support/program.js";
import { writeLibraryCopies } from "../library_copies.js";

/** @typedef {{seconds: number, megabytes: number}} Cost */

/** Copies are twins of each other, so `check` ends with status 1. */
const jobs = [
  { name: "load", args: ["list"], repeats: 7, statuses: [0] },
  { name: "check", args: ["check", "--json"], repeats: 2, statuses: [0, 1] },
  { name: "render", args: ["render", "--all", "-o", "{name}.png"], repeats: 2, statuses: [0] },
  { name: "gallery", args: ["gallery", "-o", "site"], repeats: 2, statuses: [0] },
];

/**
 * @param {(typeof jobs)[number]} job
 * @param {string} library
 * @returns {Cost} the least CPU time, of all threads, and the least peak memory
 */
function measure(job, library) {
  const costs = Array.from({ length: job.repeats }, () => {
    const cwd = scratch();
    const script =
      'TIMEFORMAT="%3U %3S"; { time command time -q -f %M -o peak "$@" 2>&3; } 3>&2 2>cpu';
    const args = ["-c", script, "-", program, ...job.args, "-l", library];
    const { status, stderr } = attempt("bash", args, { cwd });
    if (!job.statuses.includes(status ?? -1)) throw new Error(`${job.name}: ${stderr}`);
    const text = ["cpu", "peak"].map((name) => readFileSync(join(cwd, name), "utf8")).join(" ");
    const [user, system, kilobytes] = text.replaceAll(",", ".").split(/\s+/).map(Number);
    return { seconds: user + system, megabytes: kilobytes / 1024 };
  });
  return {
    seconds: Math.min(...costs.map((cost) => cost.seconds)),
    megabytes: Math.min(...costs.map((cost) => cost.megabytes)),
  };
}

const libraries = [1, 10].map((copies) => {
  const folder = scratch();
  writeLibraryCopies(folder, copies);
  return folder;
});
const [few, many] = libraries.map(
  (l) => JSON.parse(anima(["list", "--json", "-l", l])).figures.length,
);
if (many !== 10 * few) throw new Error(`${many} figures are not ten times ${few}`);

/** @param {string[]} cells */
const printRow = (cells) => console.log(cells.map((cell) => cell.padStart(10)).join(""));

console.log(`${few} figures, then ${many}`);
printRow(["", "CPU s", "at 10x", "grew", "peak MB", "at 10x", "grew"]);
let most = 0;
for (const job of jobs) {
  const [small, large] = libraries.map((library) => measure(job, library));
  const time = large.seconds / small.seconds;
  const memory = large.megabytes / small.megabytes;
  most = Math.max(most, time, memory);
  printRow([
    job.name,
    ...[small.seconds, large.seconds].map((seconds) => seconds.toFixed(3)),
    ...[time, small.megabytes, large.megabytes, memory].map((value) => value.toFixed(1)),
  ]);
}
console.log(`scale ${most.toFixed(2)}`);
