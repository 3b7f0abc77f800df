// The data that the engine writes (src/studio/preview/drawing.cpp and subject.cpp), and its unpacking.
/* exported checkRevision, Take */
"use strict";

/**
 * One figure in the catalogue.
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} title
 * @property {string} line
 * @property {string} family Empty unless it is a member, as is `rarity`.
 * @property {string} rarity
 * @property {number | null} number
 * @property {number} reach
 * @property {string | null} glow
 * @property {string[]} clips The first is its idle.
 * @property {string | null} voice
 * @property {number} pitch
 * @property {string} drawing Names its picture's data, and changes when that does.
 * @property {string | null} sound The same for its voice at its pitch.
 * @property {string} [details] The gallery's file of its other clips and its TOML.
 */

/**
 * What a figure's takes are drawn from.
 * @typedef {object} Drawing
 * @property {number} revision
 * @property {Box} bounds Of the rest pose.
 * @property {{path: string, rule: CanvasFillRule, top: number, bottom: number, radius: number}[]} outlines
 * @property {{colors: string[], radial: boolean}[]} fills
 * @property {TakeData[]} takes
 */

/**
 * One clip, or the rest pose, as the engine posed it frame by frame.
 * @typedef {object} TakeData
 * @property {string | null} clip
 * @property {boolean} reduced
 * @property {boolean} loop
 * @property {number} duration
 * @property {number} frames A still clip has one.
 * @property {number} fps
 * @property {Box} bounds Of its bodies, over all frames.
 * @property {{time: number, name: string, voice: boolean}[]} cues
 * @property {number[]} steps For each of an item's seven values, the whole steps that make 1.
 * @property {number[][]} series Second differences of whole steps; past its end a series holds.
 * @property {{outline: number, fill: number, role: string, part: string | null, values: number[]}[]} items
 *   Back to front. `values` are the series of a, b, c, d, e, f and the opacity.
 * @property {TrackData[]} [tracks] In the studio only.
 */

/**
 * @typedef {object} TrackData
 * @property {string} part As it was written.
 * @property {string[]} parts Those that it moves.
 * @property {string} channel
 * @property {{time: number, value: number, ease: string}[]} keys
 * @property {number[]} curve Its value at even times, from 0 to the take's duration.
 */

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {{clip: string | null, reduced: boolean, speed?: number}} TakeChoice */

/**
 * Where a page gets its data: files, or the studio's server.
 * @typedef {object} Source
 * @property {(entry: Entry, choice: TakeChoice) => Promise<Take>} take
 * @property {(entry: Entry) => Promise<string>} [toml]
 * @property {(entry: Entry) => string} soundUrl
 */

const REVISION = 1;

/**
 * Throws unless this page knows how to read `data`.
 * @param {{revision: number}} data
 */
function checkRevision(data) {
  if (data.revision === REVISION) return;
  throw new Error(
    `This page reads revision ${REVISION} of the data, but was given revision ${data.revision}, ` +
      "so it draws nothing. Reload it, or write the gallery again.",
  );
}

/** @param {number[]} differences */
function unpackSeries(differences) {
  const values = new Float64Array(differences.length);
  let value = (values[0] = differences[0]);
  let slope = 0;
  for (let i = 1; i < values.length; ++i) {
    slope += differences[i];
    values[i] = value += slope;
  }
  return values;
}

/** A take that is ready to paint. */
class Take {
  /**
   * @param {Drawing} drawing
   * @param {TakeData} data
   */
  constructor(drawing, data) {
    const paths = drawing.outlines.map((outline) => new Path2D(outline.path));
    const series = data.series.map(unpackSeries);
    this.data = data;
    this.restBounds = drawing.bounds;
    this.items = data.items.map((item) => ({
      role: item.role,
      part: item.part,
      outline: drawing.outlines[item.outline],
      path: paths[item.outline],
      fill: drawing.fills[item.fill],
      /** @type {CanvasGradient | string | null} Made when it is first painted. */
      style: null,
      series: item.values.map((index) => series[index]),
    }));
  }

  /**
   * An item's matrix and then its opacity.
   * @param {Take["items"][number]} item
   * @param {number} frame
   */
  pose(item, frame) {
    const steps = this.data.steps;
    return item.series.map((values, i) => values[Math.min(frame, values.length - 1)] / steps[i]);
  }

  /**
   * The frame that is showing at `time`.
   * @param {number} time
   */
  frameAt(time) {
    if (time >= this.data.duration) return this.data.frames - 1;
    return Math.min(Math.floor(time * this.data.fps + 1e-4), this.data.frames - 1);
  }

  /** @param {number} frame */
  timeOf(frame) {
    return Math.min(frame / this.data.fps, this.data.duration);
  }

  /** How long it takes to come round again. A one-shot rests for a moment at its end. */
  get period() {
    return this.data.duration + (this.data.loop ? 0 : 0.9);
  }
}
