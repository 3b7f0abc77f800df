// Fills and strokes a take's outlines under its matrices. This is all the drawing that the pages do.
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
  const { from, to, focus, offsets } = fill.placed ?? {
    from: [0, fill.radial ? 0 : outline.bottom],
    to: [0, fill.radial ? outline.radius : outline.top],
    focus: [0, 0],
    offsets: fill.colors.map((_, i) => i / (fill.colors.length - 1)),
  };
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const gradient = fill.radial
    ? context.createRadialGradient(focus[0], focus[1], 0, from[0], from[1], length)
    : context.createLinearGradient(from[0], from[1], to[0], to[1]);
  fill.colors.forEach((color, i) => gradient.addColorStop(offsets[i], color));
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
 * @param {CanvasRenderingContext2D} context
 * @param {StrokeData} stroke
 */
function setPen(context, stroke) {
  context.lineWidth = stroke.width;
  context.lineCap = stroke.cap;
  context.lineJoin = stroke.join;
  context.miterLimit = stroke.miter;
  context.lineDashOffset = stroke.offset;
  context.setLineDash(stroke.dash);
}

/** @type {CanvasRenderingContext2D[]} One for each depth of groups, which all pictures share. */
const spareCanvases = [];

/**
 * A clear canvas of the same size as that of `context`.
 * @param {CanvasRenderingContext2D} context
 * @param {number} depth
 */
function spareCanvas({ canvas: { width, height } }, depth) {
  const spare = (spareCanvases[depth] ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  ));
  if (spare.canvas.width !== width) spare.canvas.width = width;
  if (spare.canvas.height !== height) spare.canvas.height = height;
  spare.resetTransform();
  spare.clearRect(0, 0, width, height);
  return spare;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {CanvasRenderingContext2D} picture
 * @param {GlobalCompositeOperation} operation
 */
function composite(context, picture, operation, opacity = 1) {
  context.resetTransform();
  context.globalAlpha = opacity;
  context.globalCompositeOperation = operation;
  context.drawImage(picture.canvas, 0, 0);
}

/**
 * What is being painted. With `flat`, the bodies alone are, all in that colour and with no blends.
 * With `parts`, only those are.
 * @typedef {{take: Take, frame: number, camera: Camera, flat?: string, parts?: Set<string | null>}} Painting
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Painting} painting
 * @param {Take["items"][number]} item
 * @param {number} opacity
 */
function paintItem(context, { take, frame, camera, flat, parts }, item, opacity) {
  if ((flat && item.role !== "body") || parts?.has(item.part) === false) return;
  const pose = take.pose(item, frame);
  if (pose[6] <= 0) return;
  placeItem(context, camera, pose);
  context.globalAlpha = pose[6] * opacity;
  context.globalCompositeOperation = (!flat && item.blend) || "source-over";
  const look = take.look(item, frame);
  const style = flat ?? keptStyle(context, item, look);
  if (!look.stroke) {
    context.fillStyle = style;
    context.fill(look.outline.path, look.outline.rule);
  } else if (look.stroke.width > 0) {
    context.strokeStyle = style;
    setPen(context, look.stroke);
    context.stroke(look.outline.path);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Painting} painting
 * @param {LayerData[]} layers
 */
function paintLayers(context, painting, layers, opacity = 1, depth = 0) {
  const { take, frame, camera, flat } = painting;
  for (const layer of layers) {
    if (typeof layer === "number") {
      paintItem(context, painting, take.items[layer], opacity);
      continue;
    }
    const fade = take.opacityOf(layer, frame) * opacity;
    if (fade <= 0) continue;
    const picture = spareCanvas(context, depth);
    paintLayers(picture, painting, layer.layers, 1, depth + 1);
    if (layer.mask) {
      const mask = spareCanvas(context, depth + 1);
      paintLayers(mask, { take, frame, camera }, layer.mask, 1, depth + 2);
      composite(picture, mask, layer.inverted ? "destination-out" : "destination-in");
    }
    composite(context, picture, (!flat && layer.blend) || "source-over", fade);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Take} take
 * @param {number} frame
 * @param {Camera} camera
 * @param {{flat?: string, opacity?: number, parts?: Set<string | null>}} options As in `Painting`.
 */
function paintTake(context, take, frame, camera, { flat, opacity = 1, parts } = {}) {
  if (context.canvas.width === 0 || context.canvas.height === 0) return;
  context.save();
  paintLayers(context, { take, frame, camera, flat, parts }, take.layers, opacity);
  context.restore();
}

/**
 * The part in front at a pixel of the canvas, if any.
 * @param {CanvasRenderingContext2D} context
 * @param {Take} take
 * @param {number} frame
 * @param {Camera} camera
 * @param {{x: number, y: number}} pixel
 */
function partAt(context, take, frame, camera, { x, y }) {
  /** @type {(layer: LayerData) => boolean} */
  const covers = (layer) => {
    if (typeof layer !== "number") return layer.layers.some(covers);
    const pose = take.pose(take.items[layer], frame);
    if (pose[6] <= 0) return false;
    placeItem(context, camera, pose);
    const { outline, stroke } = take.look(take.items[layer], frame);
    if (!stroke) return context.isPointInPath(outline.path, x, y, outline.rule);
    setPen(context, stroke);
    return stroke.width > 0 && context.isPointInStroke(outline.path, x, y);
  };
  /** @type {(layer: LayerData) => number[]} */
  const bodiesOf = (layer) => {
    if (typeof layer === "number") return take.items[layer].role === "body" ? [layer] : [];
    const cut = layer.mask && layer.mask.some(covers) === Boolean(layer.inverted);
    return cut || take.opacityOf(layer, frame) <= 0 ? [] : layer.layers.flatMap(bodiesOf);
  };
  context.save();
  const found = take.layers.flatMap(bodiesOf).reverse().find(covers);
  context.restore();
  return found === undefined ? null : take.items[found].part;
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
