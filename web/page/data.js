// The data that the engine writes (drawing.cpp and baked_figure.cpp in src/studio/preview), and its
// unpacking.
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
 * @property {string} [machine] The gallery's file of its pack and its inputs, if there is a runtime.
 */

/**
 * What a figure's takes are drawn from.
 * @typedef {object} Drawing
 * @property {number} revision
 * @property {Box} bounds Of the rest pose.
 * @property {{path: string, rule: CanvasFillRule, top: number, bottom: number, radius: number}[]} outlines
 * @property {FillData[]} fills
 * @property {StrokeData[]} strokes
 * @property {TakeData[]} takes
 */

/**
 * @typedef {object} FillData
 * @property {string[]} colors
 * @property {boolean} radial
 * @property {{from: Point, to: Point, focus: Point, offsets: number[]}} [placed] Without this, a
 *   gradient is spread evenly over its outline.
 */

/**
 * A trim is already in the dashes, or in the outline.
 * @typedef {object} StrokeData
 * @property {number} width
 * @property {CanvasLineCap} cap
 * @property {CanvasLineJoin} join
 * @property {number} miter
 * @property {number[]} dash
 * @property {number} offset
 */

/**
 * Layers that are painted as one picture, which is then cut, faded and blended.
 * @typedef {object} GroupData
 * @property {LayerData[]} layers
 * @property {number} opacity Its series.
 * @property {GlobalCompositeOperation} [blend]
 * @property {LayerData[]} [mask] What it shows within.
 * @property {boolean} [inverted] It shows outside that instead.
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
 * @property {string[]} series Second differences of whole steps, between commas. Past its end a
 *   series holds.
 * @property {ItemData[]} items
 * @property {LayerData[]} [layers] Back to front. Without this, they are the items in order.
 * @property {TrackData[]} [tracks] In the studio only.
 */

/**
 * @typedef {object} ItemData
 * @property {number} outline In its first frame, as is `fill`.
 * @property {number} [outlines] If that changes, the series of its outline in each frame.
 * @property {number} fill
 * @property {number} [fills] The same for its fill.
 * @property {number} [stroke] Its outline is stroked and not filled.
 * @property {number} [strokes]
 * @property {GlobalCompositeOperation} [blend]
 * @property {"body" | "halo" | "highlight" | "particle" | "mask"} role
 * @property {string | null} part
 * @property {number[]} values The series of a, b, c, d, e, f and the opacity.
 */

/**
 * @typedef {object} TrackData
 * @property {string} part As it was written.
 * @property {string[]} parts Those that it moves.
 * @property {string} channel
 * @property {{time: number, value: number, ease: string}[]} keys
 * @property {number[]} curve Its value at even times, from 0 to the take's duration.
 */

/** @typedef {number | GroupData} LayerData An item's number, or a group. */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {{clip: string | null, reduced: boolean, speed?: number}} TakeChoice */

/**
 * Where a page gets its data: files, or the studio's server.
 * @typedef {object} Source
 * @property {(entry: Entry, choice: TakeChoice) => Promise<Take>} take
 * @property {(entry: Entry) => Promise<string>} [toml]
 * @property {(entry: Entry) => string} soundUrl
 */

const REVISION = 3;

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

/** @param {string} text */
function unpackSeries(text) {
  const values = Float64Array.from(JSON.parse(`[${text}]`));
  let slope = 0;
  for (let i = 1; i < values.length; ++i) {
    slope += values[i];
    values[i] = values[i - 1] + slope;
  }
  return values;
}

/**
 * @param {ArrayLike<number>} series
 * @param {number} frame
 */
function valueAt(series, frame) {
  return series[Math.min(frame, series.length - 1)];
}

/** A take that is ready to paint. */
class Take {
  /**
   * @param {Drawing} drawing
   * @param {TakeData} data
   */
  constructor(drawing, data) {
    const series = data.series.map(unpackSeries);
    this.data = data;
    this.restBounds = drawing.bounds;
    this.series = series;
    this.layers = data.layers ?? data.items.map((_, number) => number);
    this.fills = drawing.fills;
    this.strokes = drawing.strokes;
    this.outlines = drawing.outlines.map((outline) => ({
      ...outline,
      path: new Path2D(outline.path),
    }));
    this.items = data.items.map((item) => ({
      role: item.role,
      part: item.part,
      outlines: item.outlines === undefined ? [item.outline] : series[item.outlines],
      fills: item.fills === undefined ? [item.fill] : series[item.fills],
      strokes: item.strokes === undefined ? [item.stroke ?? -1] : series[item.strokes],
      blend: item.blend,
      /** @type {{outline: object, fill: object, style: CanvasGradient | string} | null} */
      lastPainted: null,
      series: item.values.map((index) => series[index]),
    }));
  }

  /**
   * An item's outline, its fill and, unless it is filled, its stroke.
   * @param {Take["items"][number]} item
   * @param {number} frame
   */
  look(item, frame) {
    return {
      outline: this.outlines[valueAt(item.outlines, frame)],
      fill: this.fills[valueAt(item.fills, frame)],
      /** @type {StrokeData | undefined} */
      stroke: this.strokes[valueAt(item.strokes, frame)],
    };
  }

  /**
   * @param {GroupData} group
   * @param {number} frame
   */
  opacityOf(group, frame) {
    return valueAt(this.series[group.opacity], frame) / this.data.steps[6];
  }

  /**
   * An item's matrix and then its opacity.
   * @param {Take["items"][number]} item
   * @param {number} frame
   */
  pose(item, frame) {
    const steps = this.data.steps;
    return item.series.map((values, i) => valueAt(values, frame) / steps[i]);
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

  /** Under Reduce Motion a one-shot plays once, and holds its last frame. */
  get repeats() {
    return this.data.loop || !this.data.reduced;
  }

  /** How long it takes to come round again. A one-shot rests for a moment at its end. */
  get period() {
    return this.data.duration + (this.data.loop ? 0 : 0.9);
  }
}
