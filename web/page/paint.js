// Fills a take's outlines under its matrices. This is all the drawing that the pages do.
/* exported paintTake, partAt, sizeCanvas */
"use strict";

/**
 * Where a figure's origin is on a canvas, and its pixels a unit.
 * @typedef {{x: number, y: number, scale: number}} Camera
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ReturnType<Take["look"]>} look
 */
function fillStyle(context, { fill, outline }) {
  if (fill.colors.length === 1) return fill.colors[0];
  const gradient = fill.radial
    ? context.createRadialGradient(0, 0, 0, 0, 0, outline.radius)
    : context.createLinearGradient(0, outline.bottom, 0, outline.top);
  fill.colors.forEach((color, i) => gradient.addColorStop(i / (fill.colors.length - 1), color));
  return gradient;
}

/**
 * An item keeps its style for as long as its outline and fill stay the same.
 * @param {CanvasRenderingContext2D} context
 * @param {Take["items"][number]} item
 * @param {ReturnType<Take["look"]>} look
 */
function keptStyle(context, item, look) {
  if (item.lastPainted?.outline !== look.outline || item.lastPainted.fill !== look.fill) {
    item.lastPainted = { ...look, style: fillStyle(context, look) };
  }
  return item.lastPainted.style;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number[]} pose
 */
function placeItem(context, { x, y, scale }, [a, b, c, d, e, f]) {
  context.setTransform(a * scale, b * scale, c * scale, d * scale, e * scale + x, f * scale + y);
}

/**
 * With `flat`, the bodies alone are filled, all in that colour. With `parts`, only those are.
 * @param {CanvasRenderingContext2D} context
 * @param {Take} take
 * @param {number} frame
 * @param {Camera} camera
 * @param {{flat?: string, opacity?: number, parts?: Set<string | null>}} options
 */
function paintTake(context, take, frame, camera, { flat, opacity = 1, parts } = {}) {
  for (const item of take.items) {
    if ((flat && item.role !== "body") || parts?.has(item.part) === false) continue;
    const pose = take.pose(item, frame);
    if (pose[6] <= 0) continue;
    placeItem(context, camera, pose);
    context.globalAlpha = pose[6] * opacity;
    const look = take.look(item, frame);
    context.fillStyle = flat ?? keptStyle(context, item, look);
    context.fill(look.outline.path, look.outline.rule);
  }
  context.resetTransform();
  context.globalAlpha = 1;
}

/**
 * The part in front at a pixel of the canvas, if any.
 * @param {CanvasRenderingContext2D} context
 * @param {Take} take
 * @param {number} frame
 * @param {Camera} camera
 * @param {{x: number, y: number}} pixel
 */
function partAt(context, take, frame, camera, pixel) {
  const found = [...take.items].reverse().find((item) => {
    const pose = take.pose(item, frame);
    if (item.role !== "body" || pose[6] <= 0) return false;
    placeItem(context, camera, pose);
    const { path, rule } = take.look(item, frame).outline;
    return context.isPointInPath(path, pixel.x, pixel.y, rule);
  });
  context.resetTransform();
  return found?.part ?? null;
}

/**
 * Gives a canvas one pixel for each of the screen's that it covers.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} box
 */
function sizeCanvas(canvas, box) {
  const width = Math.round(box.width * devicePixelRatio);
  const height = Math.round(box.height * devicePixelRatio);
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
