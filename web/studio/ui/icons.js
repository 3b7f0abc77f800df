// The page's icons, each one path in a box of 16.
import { h } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  add: "M8 3v10M3 8h10",
  less: "M3 8h10",
  close: "M4.5 4.5l7 7m0-7l-7 7",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3m3-3H6.5a3.5 3.5 0 000 7H9",
  play: "M5.5 3.5v9l7-4.5z",
  pause: "M5.5 3.5v9m5-9v9",
  back: "M4.5 4v8m7-8l-4 4 4 4",
  forward: "M11.5 4v8m-7-8l4 4-4 4",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  fit: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  duplicate: "M5.5 5.5h8v8h-8zm-3 5v-8h8",
  delete: "M3 4.5h10m-6.5 0v-2h3v2m-5 0l.5 9h6l.5-9",
  help: "M5.5 6a2.5 2.5 0 114 2c-.9.6-1.5 1-1.5 2m0 3h0",
  dots: "M3.5 8h.2m4.2 0h.2m4.2 0h.2",
  sound: "M2.5 6v4H5l3.5 3V3L5 6zm8.5-.5a3.5 3.5 0 010 5",
  muted: "M2.5 6v4H5l3.5 3V3L5 6zm8.5.5l3 3m0-3l-3 3",
  track: "M2 8h3m6 0h3M8 5l3 3-3 3-3-3z",
  cue: "M4 14V2.5h8L10 5.5l2 3H4",
  state: "M4 5h8a2 2 0 012 2v2a2 2 0 01-2 2H4a2 2 0 01-2-2V7a2 2 0 012-2z",
  transition: "M2.5 8h11M10 4.5L13.5 8 10 11.5",
  layer: "M8 2.5l6 3-6 3-6-3zM2 9.5l6 3 6-3",
  constraint: "M8 3.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM8 7.9v.2",
  key: "M8 4l4 4-4 4-4-4z",
  figure: "M8 2a2 2 0 100 4 2 2 0 000-4zm0 4v4l-3 4m3-4l3 4M4 7.5h8",
  clip: "M2 11c3 0 3-6 6-6s3 6 6 6",
  voice: "M2 7v2m3-4.5v7M8 2v12m3-9v6m3-4v2",
  machine: "M2 3h5v4H2zm7 6h5v4H9zM7 5h4.5v4M9 11H4.5V7",
  burst: "M8 2v3m0 6v3M2 8h3m6 0h3M4 4l1.5 1.5m5 5L12 12m0-8l-1.5 1.5m-5 5L4 12",
  haptic: "M5.5 3h5v10h-5zM3 6v4m10-4v4",
  joint: "M8 6a2 2 0 100 4 2 2 0 000-4zm0-4v4m0 4v4M2 8h4m4 0h4",
  orb: "M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11z",
  capsule: "M5.5 4.5a2.5 2.5 0 015 0v7a2.5 2.5 0 01-5 0z",
  petal: "M8 14C2 9 5 5 8 2c3 3 6 7 0 12z",
  drop: "M8 2c2 3 4 5 4 8a4 4 0 01-8 0c0-3 2-5 4-8z",
  shard: "M8 2.3l5.7 4.2-2.2 6.7h-7L2.3 6.5z",
  ring: "M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zm0 3a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  arc: "M2 11a6 6 0 0112 0h-3a3 3 0 00-6 0z",
  blob: "M5 13a3 3 0 01-.7-5.9 3.7 3.7 0 017.3-.3A3.1 3.1 0 0111 13z",
  ribbon: "M2 10c4-8 7 1 12-6v3c-5 7-8-2-12 6z",
  path: "M3 13C3 5 13 11 13 3M2 12h2v2H2zM12 2h2v2h-2z",
  box: "M4.5 3.5h7a2 2 0 012 2v5a2 2 0 01-2 2h-7a2 2 0 01-2-2v-5a2 2 0 012-2z",
  text: "M3.5 5V3h9v2M8 3v10m-2 0h4",
};

/**
 * A kind or a shape that has no icon of its own gets a dot.
 * @param {string} name
 */
export const icon = (name) =>
  h(
    "svg.icon",
    { viewBox: "0 0 16 16", "aria-hidden": true },
    h("path", { d: PATHS[name] ?? "M8 8h0" }),
  );

/**
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {import("./dom.js").Props} more
 */
export const iconButton = (name, label, onclick, more = {}) =>
  h("button.tool", { "aria-label": label, title: label, onclick, ...more }, icon(name));
