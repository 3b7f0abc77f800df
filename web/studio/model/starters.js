// What each new thing starts as: enough to load, and to be seen or heard.
import { folded, freeName, listOf, shapeKeys } from "./format.js";

/** @typedef {import("./place.js").Place} Place */

const COLORS = ["#f2b45a", "#7fc8b4", "#ee8f7d", "#8fa8ee", "#c9a0e8", "#a5cf72"];

/** @type {Record<string, object>} About half a unit across, so that a part does not hide its parent. */
const SHAPES = {
  orb: { radius: 0.4 },
  capsule: { length: 1, width: 0.3 },
  petal: { length: 0.9, width: 0.45 },
  drop: { length: 0.8, width: 0.5 },
  shard: { radius: 0.4 },
  ring: { radius: 0.4, thickness: 0.1 },
  arc: { radius: 0.4, thickness: 0.1 },
  blob: {
    lobes: [
      [-0.2, 0, 0.25],
      [0, -0.15, 0.25],
      [0.2, 0, 0.25],
    ],
  },
  ribbon: {
    spine: [
      [0, 0],
      [0.3, -0.3],
      [0.7, -0.2],
    ],
    width: [0.2, 0.06],
  },
  path: { d: "M-0.4 0.3 L0 -0.4 L0.4 0.3 Z" },
  box: { width: 0.9, height: 0.6, corner: 0.12 },
  text: { text: "Text", size: 0.5 },
};

/** @param {number} index */
export const colorFor = (index) => COLORS[index % COLORS.length];

/**
 * @param {string} shape
 * @param {boolean} sized Whether to give more than the keys that the shape must have.
 */
export function shapeStarter(shape, sized) {
  const wanted = shapeKeys(shape).filter(({ required }) => sized || required);
  const values = Object.entries(SHAPES[shape] ?? {});
  return Object.fromEntries(values.filter(([name]) => wanted.some((key) => key.name === name)));
}

/** @type {Record<string, object>} By kind, without the name. */
export const ASSETS = {
  figure: { clips: [], part: [{ name: "root" }, { name: "body", shape: "orb", fill: COLORS[0] }] },
  clip: { duration: 1, loop: true },
  voice: { duration: 0.4, partial: [{ decay: 9 }, { ratio: 2, gain: 0.3, decay: 14 }] },
  machine: { layer: [{ name: "main", states: [{ name: "idle" }] }] },
  burst: { shape: "orb", radius: 0.08, speed: [1.5, 3] },
  haptic: { pulses: [[0, 0.8, 0.04]] },
};

/**
 * A list of rows, such as a blend's points, with one more.
 * @param {string} key
 * @param {any[]} rows
 * @param {import("./scene.js").Scene} scene
 */
export function listStarter(key, rows, { rig }) {
  const clips = rig?.clips ?? [];
  const clip = (/** @type {number} */ i) => clips[Math.min(i, clips.length - 1)] ?? "breathe";
  if (key === "blend" && rows.length === 0) return [0, 1].map((i) => [i, clip(i)]);
  const [first = 0, ...rest] = rows.at(-1) ?? [0, 0];
  if (key === "blend") return [...rows, [Number(first) + 1, clip(rows.length)]];
  const next = key === "stops" ? 1 : Math.round(Number(first) * 10 + 2) / 10;
  return [...rows, [Number.isNaN(next) ? first : next, ...rest]];
}

/**
 * A table for the end of `list`, or for a key that takes one table.
 * @param {Place} list
 * @param {import("./scene.js").Scene} scene
 * @param {number} time
 * @returns {Record<string, unknown>}
 */
export function tableStarter(list, scene, time) {
  const siblings = listOf(list.value);
  const noun = list.table?.noun ?? "";
  const name = freeName(
    noun,
    siblings.map((table) => table.name),
  );
  const states = listOf(list.parent?.value.states).map((state) => state.name);
  const parts = scene.parts.map((part) => part.name);
  /** @type {Record<string, Record<string, unknown>>} */
  const known = {
    cue: scene.body?.value.voice ? { time, play: "voice" } : { time, name },
    layer: { name, states: [{ name: "idle" }] },
    transition: { from: states[0], to: states.at(-1), after: "end" },
    constraint: { kind: "aim", part: parts[1], target: parts.at(-1) },
    partial: { ratio: siblings.length + 1, gain: 0.3, decay: 10 },
    noise: list.asset.value.hold ? { gain: 0.3 } : { gain: 0.3, decay: 15 },
    member: { number: Math.max(0, ...siblings.map((member) => member.number)) + 1, name },
    gradient: {
      from: [0, -1],
      to: [0, 1],
      stops: [
        [0, COLORS[0]],
        [1, COLORS[2]],
      ],
    },
  };
  const required = (list.table?.keys ?? []).filter((key) => key.required);
  /** @param {import("./format.js").Key} key */
  const anyValue = (key) =>
    key.name === "name" ? name : (key.words[0] ?? Math.min(Math.max(1, key.low), key.high));
  return (
    known[folded(noun)] ?? Object.fromEntries(required.map((key) => [key.name, anyValue(key)]))
  );
}
