// Usage: node order_functions.js FROM.wat TO.wat
// Puts each function of a module soon after those that it is most like. Gzip finds a repeat only
// within 32 KB, and spends fewer bits on a near one.
import { readFileSync, writeFileSync } from "node:fs";

// These gave the smallest file. Distances are in lines of the text, which has an instruction a line.
const phraseLines = 2;
const halfWorthAt = 2000;
const worthlessAt = 15_000;

/**
 * @typedef {object} Phrase A few lines that stand together somewhere.
 * @property {number} users How many functions have it.
 * @property {number} lastSeen The end of the latest function so far that has it.
 *
 * @typedef {{text: string, length: number, phrases: Phrase[]}} Body
 */

/**
 * @param {string[]} texts
 * @returns {Body[]}
 */
function bodiesOf(texts) {
  /** @type {Map<string, Phrase>} */
  const known = new Map();
  const bodies = texts.map((text) => {
    const lines = text.match(/\(.*/g) ?? [];
    const keys = new Set(lines.map((_, at) => lines.slice(at, at + phraseLines).join()));
    const phrases = [...keys].map((key) => {
      const phrase = known.get(key) ?? { users: 0, lastSeen: -Infinity };
      known.set(key, phrase);
      ++phrase.users;
      return phrase;
    });
    return { text, length: lines.length, phrases };
  });
  for (const body of bodies) body.phrases = body.phrases.filter(({ users }) => users > 1);
  return bodies;
}

/**
 * How much of a body would repeat what came just before `place`. A rare phrase counts for more, since
 * a common one is near wherever it stands.
 * @param {Body} body
 * @param {number} place
 */
function likeness({ phrases, length }, place) {
  let sum = 0;
  for (const { users, lastSeen } of phrases) {
    const distance = place - lastSeen;
    if (distance < worthlessAt) sum += 1 / (Math.sqrt(users) * (halfWorthAt + distance));
  }
  return sum / (length + 5);
}

/** @param {Body[]} left It is emptied. */
function* inOrder(left) {
  for (let place = 0; left.length > 0;) {
    const scores = left.map((body) => likeness(body, place));
    const [best] = left.splice(scores.indexOf(Math.max(...scores)), 1);
    place += best.length;
    for (const phrase of best.phrases) phrase.lastSeen = place;
    yield best.text;
  }
}

const [from, to] = process.argv.slice(2);
const module = readFileSync(from, "utf8");
const definition = /^ \(func [^]*?^ \)\n/gm;
const ordered = inOrder(bodiesOf(module.match(definition) ?? []));
writeFileSync(
  to,
  module.replace(definition, () => ordered.next().value ?? ""),
);
