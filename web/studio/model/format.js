// The asset format, as the engine's table of keys gives it (src/studio/view/key_table.cpp).

/**
 * @typedef {object} Key
 * @property {string} name
 * @property {string} type As `Type` in src/library/schema/key.hpp.
 * @property {string} help
 * @property {boolean} required
 * @property {any} fallback Null if it has no default.
 * @property {boolean} whole
 * @property {number} low
 * @property {number} high
 * @property {[low: number, high: number, step: number]} slider A step of 0 means none.
 * @property {string[]} words
 * @property {Table | null} inner
 */

/** @typedef {{noun: string, keys: Key[]}} Table */
/** @typedef {{name: string, color: boolean, combine: "add" | "multiply" | "replace"}} Channel */

/**
 * It is filled in once, before anything is shown.
 * @type {{file: Table, shapes: Table[], channels: Channel[], eases: Record<string, number[]>,
 *   builtins: import("../server/link.js").Listed[]}}
 */
export const format = {
  file: { noun: "", keys: [] },
  shapes: [],
  channels: [],
  eases: {},
  builtins: [],
};

/**
 * One of the format's own words, as the loader compares it.
 * @param {unknown} word
 */
export const folded = (word) =>
  String(word ?? "")
    .trim()
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/[- ]/g, "_");

/**
 * @param {Table | null | undefined} table
 * @param {unknown} name
 */
export const keyOf = (table, name) => table?.keys.find((key) => key.name === name);

/** @param {unknown} shape */
export const shapeKeys = (shape) =>
  format.shapes.find(({ noun }) => noun === folded(shape))?.keys ?? [];

/** @param {string} name As a track has it, with a name or a number for NAME or N. */
export function channelOf(name) {
  const pattern = name.replace(/^(form|paint)\..*/, "$1.NAME").replace(/\.\d+$/, ".N");
  return format.channels.find((channel) => channel.name === pattern);
}

/**
 * Whether a part, as it is written, has what that channel moves.
 * @param {any} part
 * @param {string} name
 */
export function hasChannel(part, name) {
  if (!channelOf(name) || /\.N(AME)?$/.test(name)) return false;
  if (name.includes("."))
    return typeof part[name.split(".")[0]] === "object" && !name.includes("focus");
  if (["width", "height", "corner"].includes(name)) return folded(part.shape) === "box";
  if (/^(stroke|trim|dash)/.test(name))
    return Boolean(part.stroke && (part.dash || name !== "dash_offset"));
  return name === "fill" || name === "depth" ? Boolean(part.shape) : true;
}

/** The keys of a part that mean nothing without a shape. */
export const LOOKS =
  /^(fill|gradient|highlight|stroke.*|cap|join|miter_limit|dash.*|trim.*|forms)$/;

/**
 * A lone value counts as a list of one.
 * @param {any} value
 * @returns {any[]}
 */
export const listOf = (value) =>
  value === undefined || value === null ? [] : Array.isArray(value) ? value : [value];

/**
 * A number may be written in quotes. An expression gives NaN.
 * @param {unknown} value
 */
export const numberOf = (value) =>
  typeof value === "string" && value.trim() === "" ? NaN : Number(value);

/**
 * `name`, or `name_2` and so on if that is taken.
 * @param {string} name
 * @param {unknown[]} taken
 */
export function freeName(name, taken) {
  const stem = name.replace(/_\d+$/, "");
  let free = name;
  for (let number = 2; taken.includes(free); ++number) free = `${stem}_${number}`;
  return free;
}
