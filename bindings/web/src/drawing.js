// From the draw list to pixels, a canvas or triangles. Each of those empties the list.
import { Block, Struct, call, getFloats, memory } from "./runtime.js";

/**
 * @typedef {string | [number, number, number, number?]} Color CSS text, or channels from 0 to 1.
 * @typedef {"normal" | "add" | "multiply" | "screen"} Blend
 */

/**
 * @typedef {object} Placement
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [scale] Pixels a unit.
 * @property {number} [rotation] Degrees, clockwise.
 * @property {number} [opacity]
 * @property {boolean} [flip] Mirrors it left to right.
 * @property {boolean} [group] It fades as one picture.
 * @property {Color} [tint] Everything is mixed toward it, by its alpha.
 */

const placement = new Struct(
  "placement",
  "x:f y:f scale:f rotation:f opacity:f flip:b group:b r:f g:f b:f a:f",
);
const meshOptions = new Struct("mesh_options", "feather:f left:f top:f right:f bottom:f");
const mesh = new Struct(
  "mesh",
  "vertexCount:i indexCount:i runCount:i vertices:i indices:i runs:i",
);
const pixelBlock = new Block();

/** @param {Color} color */
export function colorOf(color) {
  if (typeof color === "string") return getFloats(4, "parse_color", color);
  return [color[0], color[1], color[2], color[3] ?? 1];
}

/** @param {Placement} given */
export function placementOf(given = {}) {
  const [r, g, b, a] = given.tint ? colorOf(given.tint) : [];
  return placement.write({ ...given, r, g, b, a });
}

/** Left, top, right and bottom of all that the list paints. It leaves the list as it is. */
export const listBounds = () => getFloats(4, "list_bounds");

export function clearList() {
  call("list_clear");
}

/**
 * Gives premultiplied RGBA. It lies in the runtime's memory, so use or copy it before the next call.
 * @param {number} width
 * @param {number} height
 */
export function rasterize(width, height) {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 0 && side <= 16384)) {
    clearList();
    throw new RangeError("a picture is from 0 to 16,384 whole pixels each way");
  }
  const size = 4 * width * height;
  const address = pixelBlock.reserve(size);
  new Uint8Array(memory(), address, size).fill(0);
  call("rasterize", address, width, height, 0);
  return new Uint8ClampedArray(memory(), address, size);
}

/** For each alpha, 255 / alpha with 16 bits after the point. */
const reciprocals = Uint32Array.from({ length: 256 }, (_, alpha) => Math.round(0xff0000 / alpha));

/**
 * Replaces all that a canvas shows.
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 */
export function paint(context) {
  const { width, height } = context.canvas;
  const bytes = rasterize(width, height);
  // A canvas takes only straight colour.
  const pixels = new Int32Array(bytes.buffer, bytes.byteOffset, width * height);
  for (let i = 0; i < pixels.length; ++i) {
    const pixel = pixels[i];
    const alpha = pixel >>> 24;
    if (alpha === 0 || alpha === 255) continue;
    const by = reciprocals[alpha];
    const red = (Math.min(pixel & 255, alpha) * by + 0x8000) >> 16;
    const green = (Math.min((pixel >> 8) & 255, alpha) * by + 0x8000) >> 16;
    const blue = (Math.min((pixel >> 16) & 255, alpha) * by + 0x8000) >> 16;
    pixels[i] = red | (green << 8) | (blue << 16) | (alpha << 24);
  }
  if (bytes.length > 0) context.putImageData(new ImageData(bytes, width, height), 0, 0);
}

/**
 * Gives triangles for any GPU API. A vertex is 12 bytes: x and y as floats, then straight RGBA, which
 * in `multiply` and `screen` batches is premultiplied. The arrays lie in the runtime's memory, so use
 * or copy them before the next call.
 * @param {object} options
 * @param {number[]} [options.clip] Left, top, right and bottom. What lies outside may be left out.
 * @param {number} [options.feather] The width over which an edge fades; 1.
 */
export function buildMesh({ clip: [left, top, right, bottom] = [], feather } = {}) {
  const built = mesh.get("build_mesh", meshOptions.write({ feather, left, top, right, bottom }));
  /** @type {Blend[]} */
  const blends = ["normal", "add", "multiply", "screen"];
  return {
    vertices: new Uint8Array(memory(), built.vertices, 12 * built.vertexCount),
    indices: new Uint32Array(memory(), built.indices, built.indexCount),
    batches: Array.from({ length: built.runCount }, (_, i) => {
      const [blend, firstIndex, indexCount] = new Uint32Array(memory(), built.runs + 12 * i, 3);
      return { blend: blends[blend], firstIndex, indexCount };
    }),
  };
}
