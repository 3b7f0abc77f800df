// Moves keys and cues in time.
import { snapped } from "../model/commands.js";
import { numberOf } from "../model/format.js";
import { INSTANT } from "../model/posing.js";
import { rounded } from "../ui/widgets.js";

/**
 * A key or a cue, with the times between which it may move.
 * @typedef {{place: import("../model/place.js").Place, time: number, low: number, high: number}} Mark
 * @typedef {import("../model/scene.js").Scene} Scene
 */

/** The least time between two keys of a track. */
const GAP = 0.001;

/**
 * @param {Scene} scene
 * @returns {{cues: Mark[], tracks: Mark[][]}}
 */
export function marksOf({ clip, rig }) {
  if (!clip || !rig) return { cues: [], tracks: [] };
  const end = rig.duration;
  const cues = clip
    .at("cue")
    .items.map((place) => ({ place, time: numberOf(place.value.time) || 0, low: 0, high: end }));
  const tracks = clip.at("track").items.map((track, index) => {
    const { times } = rig.curves[index];
    return track.at("keys").items.map((place, i) => ({
      place,
      time: times[i],
      low: i > 0 ? times[i - 1] + GAP : 0,
      high: i + 1 < times.length ? times[i + 1] - GAP : end,
    }));
  });
  return { cues, tracks };
}

/**
 * @param {Mark} mark
 * @param {number} time
 */
const setTime = ({ place }, time) => place.at(place.noun === "cue" ? "time" : 0).set(time);

/**
 * Moves marks that share a time. A key stops short of its neighbours, by a step if there is room.
 * @param {Mark[]} marks
 * @param {number} wanted
 * @param {number} step
 */
export function retimed(marks, wanted, step) {
  const from = marks[0].time;
  const low = Math.max(
    ...marks.map((mark) => (mark.low > 0 ? Math.min(mark.low + step - GAP, from) : 0)),
  );
  const ends = marks.map(({ high, place }) => {
    const last = place.noun === "cue" || place.step === place.parent?.value.length - 1;
    return last ? high : Math.max(high - step + GAP, from);
  });
  const time = rounded(Math.min(Math.max(wanted, low), ...ends));
  return {
    time,
    operations: Math.abs(time - from) < INSTANT ? [] : marks.map((mark) => setTime(mark, time)),
  };
}

/**
 * The time of one of `marks` that is within `reach`, or else the nearest on the grid.
 * @param {import("../model/session.js").Session} session
 * @param {Mark[]} marks
 * @param {number} time
 * @param {number} reach
 */
export const snappedTo = (session, marks, time, reach) =>
  marks.find((mark) => Math.abs(mark.time - time) < Math.min(reach, session.snap / 2))?.time ??
  snapped(session, time);

/**
 * Gives a clip another duration, with its keys and cues spread to match.
 * @param {import("../model/place.js").Place} clip
 * @param {number} duration
 */
export function stretched(clip, duration) {
  const ratio = duration / numberOf(clip.value.duration);
  const scaled = (/** @type {unknown} */ time) =>
    Number.isNaN(numberOf(time))
      ? `(${time}) * ${rounded(ratio, 5)}`
      : Math.min(rounded(numberOf(time) * ratio, 4), duration);
  return [
    clip.at("duration").set(duration),
    ...clip.at("cue").items.map((cue) => cue.at("time").set(scaled(cue.value.time))),
    ...clip
      .at("track")
      .items.map((track) =>
        track
          .at("keys")
          .set(track.at("keys").items.map(({ value: [time, ...rest] }) => [scaled(time), ...rest])),
      ),
  ];
}
