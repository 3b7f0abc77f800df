// Usage: node compare.js DESKTOP TARGET. Holds one report (report.hpp) against another.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/**
 * @param {string} path
 * @returns {string[]}
 */
const linesOf = (path) => readFileSync(path, "utf8").trim().split(/\r?\n/);

/**
 * All the numbers of one kind, in order.
 * @param {string[]} lines
 * @param {string} kind
 * @returns {Float32Array | Uint8Array}
 */
function numbersOf(lines, kind) {
  const hex = lines.flatMap((line) => (line.startsWith(kind) ? [line.slice(kind.length + 1)] : []));
  const bytes = new Uint8Array(Buffer.from(hex.join(""), "hex"));
  if (kind === "pixels") return bytes;
  if (kind !== "bits") return new Float32Array(bytes.buffer);
  return new Uint8Array(bytes.length * 8).map((_, at) => (bytes[at >> 3] >> (at & 7)) & 1);
}

const [desktop, target] = process.argv.slice(2).map(linesOf);

const [events, theirEvents] = [desktop, target].map((all) => all.filter((l) => /^event/.test(l)));
assert.ok(events.length >= 5, "the scene has too few events");
assert.deepEqual(theirEvents, events);
const results = [`${events.length} events identical`];

// A grey that is one level off can fall on the other side of the dither, so `bits` is a share.
const bounds = { values: 1e-4, poses: 1e-4, samples: 1e-4, pixels: 2, bits: 1e-3 };
for (const [kind, bound] of Object.entries(bounds)) {
  const [ours, theirs] = [numbersOf(desktop, kind), numbersOf(target, kind)];
  assert.equal(theirs.length, ours.length, kind);
  assert.ok(new Set(ours).size > 1, `the scene has no ${kind}`);
  const gaps = Array.from(ours, (value, at) => Math.abs(value - theirs[at]));
  const gap = gaps.reduce((a, b) => (kind === "bits" ? a + b / gaps.length : Math.max(a, b)), 0);
  assert.ok(gap <= bound, `${kind} differ by ${gap}, and the most is ${bound}`);
  results.push(`${kind} ${Number(gap.toPrecision(2))}`);
}
console.log(`  ${results.join(", ")}`);
