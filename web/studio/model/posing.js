// Turns a change to a part's pose into operations: on its rest values, or on the keys of the clip.
import { rounded } from "../ui/widgets.js";
import { channelOf, folded, listOf, numberOf } from "./format.js";
import { angleOf, apply, determinant, IDENTITY, shortWay, unapply } from "./matrix.js";

/**
 * @typedef {import("./place.js").Place} Place
 * @typedef {import("./place.js").Operation} Operation
 * @typedef {import("./matrix.js").Point} Point
 */

/** Two times closer than this are one. */
export const INSTANT = 5e-4;

/** @param {string} channel */
const multiplies = (channel) => channelOf(channel)?.combine === "multiply";

/**
 * A value moved by `amount`, or multiplied by it. An expression stays one, with a number at its end.
 * @param {Place} place
 * @param {number} amount
 */
function shifted(place, amount, times = false) {
  const written = place.value ?? place.key?.fallback ?? 0;
  const number = numberOf(written);
  if (!Number.isNaN(number)) return rounded(times ? number * amount : number + amount);
  const ending = times ? /^(\([^()]*\)) \* ([\d.]+)$/ : /^([^?<>=|&!]*[^-+*/^ ]) ([-+] [\d.]+)$/;
  const [, start, end] = ending.exec(written) ?? [];
  const body = start ?? (times || /[?<>=|&!]/.test(written) ? `(${written})` : written);
  if (times) return `${body} * ${rounded(Number(end ?? 1) * amount)}`;
  const sum = rounded(Number(end?.replace(" ", "") ?? 0) + amount);
  return sum === 0 ? body : `${body} ${sum < 0 ? "-" : "+"} ${Math.abs(sum)}`;
}

/**
 * The key is left out if that means the same.
 * @param {Place} place
 * @param {number} amount
 */
function shift(place, amount, times = false) {
  if (amount === Number(times)) return [];
  const value = shifted(place, amount, times);
  return [place.set(value === place.key?.fallback ? undefined : value)];
}

/**
 * Sets the key at `time`, or adds one. The two ends of a loop that met go on meeting.
 * @param {Place} track
 * @param {import("./scene.js").Scene} scene
 * @param {number} time
 * @param {unknown} value
 */
export function setKey(track, scene, time, value) {
  const { curves = [], duration = 0 } = scene.rig ?? {};
  const { times } = curves[Number(track.step)];
  const keys = listOf(track.value.keys).map((key) => [...key]);
  const at = times.findIndex((each) => each > time - INSTANT);
  if (at < 0 || times[at] > time + INSTANT) {
    // The stretch that it cuts in two keeps its ease on both sides.
    keys.splice(at < 0 ? keys.length : at, 0, [time, value, ...(at > 0 ? keys[at].slice(2) : [])]);
    return track.at("keys").set(keys);
  }
  const last = keys.length - 1;
  const closed =
    times[0] === 0 && Math.abs(times[last] - duration) < INSTANT && keys[0][1] === keys[last][1];
  const both = scene.clip?.value.loop && closed && (at === 0 || at === last);
  for (const index of both ? [0, last] : [at]) keys[index][1] = value;
  return track.at("keys").set(keys);
}

/** One part at one moment. It goes on describing that moment, so a drag can be measured from it. */
export class Poser {
  /**
   * @param {import("./session.js").Session} session
   * @param {number} index
   */
  constructor({ scene, pose, time, recording }, index) {
    this.scene = scene;
    this.pose = pose;
    this.index = index;
    this.part = scene.parts[index];
    this.place = scene.part(index);
    this.time = rounded(Math.min(time, scene.rig?.duration ?? 0));
    this.recording = recording && Boolean(scene.clip?.editable);
  }

  get matrix() {
    return this.pose?.matrices[this.index] ?? IDENTITY;
  }

  get parentMatrix() {
    return this.pose?.matrices[this.part.parent] ?? IDENTITY;
  }

  /** @returns {Point} In its own units. */
  get pivot() {
    return this.part.pivot;
  }

  /**
   * Of the tracks that move that channel, the one that moves the fewest other parts.
   * @param {string} channel
   */
  track(channel) {
    const curves = this.scene.rig?.curves ?? [];
    const count = (/** @type {Place} */ track) => curves[Number(track.step)].parts.length;
    return (this.scene.clip?.at("track").items ?? [])
      .filter(
        ({ value }, i) => folded(value.channel) === channel && curves[i].parts.includes(this.index),
      )
      .sort((a, b) => count(a) - count(b))[0];
  }

  /**
   * The key that stands at this moment, if any.
   * @param {string} channel
   */
  key(channel) {
    const track = this.track(channel);
    const times = (track && this.scene.rig?.curves[Number(track.step)].times) || [];
    const at = times.findIndex((time) => Math.abs(time - this.time) < INSTANT);
    return at >= 0 ? track.at("keys", at) : null;
  }

  /**
   * What a track must say to leave the part as it rests.
   * @param {string} channel
   */
  neutral(channel) {
    if (channelOf(channel)?.combine !== "replace") return Number(multiplies(channel));
    // Such as `trim_end` or `gradient.from_y`, which are the second numbers of their keys.
    const [, path, end] = /^(.*?)(?:_(start|end|x|y))?$/.exec(channel) ?? [];
    const rest = this.place?.at(...path.split("."));
    const value = listOf(rest?.value ?? rest?.key?.fallback)[Number(end === "end" || end === "y")];
    return this.scene.colorOf(value ?? 0);
  }

  /**
   * What its track says now. Between two colours, that is the earlier one.
   * @param {string} channel
   */
  keyed(channel) {
    const track = this.track(channel);
    return track ? trackValue(track, this.scene, this.pose, this.time) : this.neutral(channel);
  }

  /**
   * A new track starts from the rest pose, and in a loop comes back to it.
   * @param {string} channel
   * @param {unknown} value
   */
  setKey(channel, value) {
    const { scene, time } = this;
    const track = this.track(channel);
    if (track) return setKey(track, scene, time, value);
    const clip = /** @type {Place} */ (scene.clip);
    const end = scene.rig?.duration ?? 0;
    const rest = this.neutral(channel);
    const inside = time > INSTANT && time < end - INSTANT;
    const keys = clip.value.loop
      ? [[0, inside ? rest : value], inside && [time, value], [end, inside ? rest : value]]
      : [time > INSTANT && [0, rest], [time, value]];
    const part = this.part.parent < 0 ? undefined : this.part.name;
    return clip.at("track").insert({ part, channel, keys: keys.filter(Boolean) });
  }

  /**
   * Adds to each channel, or multiplies one that multiplies.
   * @param {Record<string, number>} amounts
   * @returns {Operation[]}
   */
  adjust(amounts) {
    const operations = Object.entries(amounts).flatMap(([channel, amount]) => {
      const times = multiplies(channel);
      if (!this.recording) return this.place ? shift(this.place.at(channel), amount, times) : [];
      if (amount === Number(times)) return [];
      const now = this.keyed(channel);
      return [this.setKey(channel, rounded(times ? now * amount : now + amount))];
    });
    // A new track changes the length of the list in which the others are found.
    return operations.sort((a, b) => Number(a.op === "insert") - Number(b.op === "insert"));
  }

  /**
   * Moves its pivot there, and its place by as much as keeps it still.
   * @param {Point} pivot
   */
  movePivot(pivot) {
    const { place, part, scene } = this;
    if (!place) return [];
    const parent = scene.parts[part.parent]?.rest ?? IDENTITY;
    const [from, to] = [this.pivot, pivot].map((point) => {
      const joint = unapply(parent, apply(part.rest, point));
      return [joint[0] - point[0], joint[1] - point[1]];
    });
    return [
      place.at("pivot").set(pivot.some(Boolean) ? pivot : undefined),
      ...shift(place.at("x"), rounded(to[0] - from[0])),
      ...shift(place.at("y"), rounded(to[1] - from[1])),
    ];
  }

  /**
   * Gives it another parent, and leaves it where it rests.
   * @param {number} index
   */
  reparent(index) {
    const { place, part, scene } = this;
    if (!place) return [];
    // Art keeps a part in its place by itself.
    if (place.drawn) return [place.at("parent").set(scene.parts[index].name)];
    const named = place.at("parent").set(index === 0 ? undefined : scene.parts[index].name);
    if (part.name !== part.written) return [named];
    const joint = apply(part.rest, this.pivot);
    const [from, to] = [part.parent, index].map((parent) => {
      const { rest } = scene.parts[parent];
      const size = Math.sqrt(Math.abs(determinant(rest))) || 1;
      return { at: unapply(rest, joint), turn: angleOf([0, 0], [rest[0], rest[1]]), size };
    });
    return [
      named,
      ...shift(place.at("x"), rounded(to.at[0] - from.at[0])),
      ...shift(place.at("y"), rounded(to.at[1] - from.at[1])),
      ...shift(place.at("rotation"), rounded(shortWay(from.turn - to.turn), 1)),
      ...shift(place.at("scale"), rounded(from.size / to.size), true),
    ];
  }

  /** @param {number} by */
  raise(by) {
    if (this.place?.drawn) return [this.place.at("depth").set(rounded(this.part.depth + by))];
    return this.place ? shift(this.place.at("depth"), by) : [];
  }
}

/**
 * The engine's value of a track in `pose`. A track of colours gives that of its last key so far.
 * @param {Place} track
 * @param {import("./scene.js").Scene} scene
 * @param {import("./scene.js").Pose | null} pose
 * @param {number} time
 * @returns {any}
 */
export function trackValue(track, scene, pose, time) {
  const index = Number(track.step);
  if (!isColorTrack(track)) return rounded(pose?.tracks[index] ?? 0);
  const passed = scene.rig?.curves[index].times.filter((each) => each < time + INSTANT) ?? [];
  return track.value.keys[Math.max(passed.length - 1, 0)][1];
}

/** @param {Place} track */
export const isColorTrack = ({ value }) => Boolean(channelOf(folded(value.channel))?.color);
