// Takes a pointer's place into and out of the spaces that the engine's matrices describe.

/** @typedef {import("./scene.js").Matrix} Matrix */
/** @typedef {[x: number, y: number]} Point */

/** @type {Matrix} */
export const IDENTITY = [1, 0, 0, 1, 0, 0];

/**
 * @param {Matrix} matrix
 * @param {Point} point
 * @returns {Point}
 */
export const apply = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** @param {Matrix} matrix */
export const determinant = ([a, b, c, d]) => a * d - b * c;

/**
 * The point that `matrix` takes to `point`. A matrix that has collapsed counts as a plain shift.
 * @param {Matrix} matrix
 * @param {Point} point
 * @returns {Point}
 */
export function unapply(matrix, [x, y]) {
  const [a, b, c, d, e, f] = matrix;
  const area = determinant(matrix);
  if (Math.abs(area) < 1e-9) return [x - e, y - f];
  return [(d * (x - e) - c * (y - f)) / area, (a * (y - f) - b * (x - e)) / area];
}

/**
 * Degrees clockwise from the right.
 * @param {Point} from
 * @param {Point} to
 */
export const angleOf = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/**
 * @param {Point} from
 * @param {Point} to
 */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * The same turn, within half a turn of none.
 * @param {number} degrees
 */
export const shortWay = (degrees) => degrees - 360 * Math.round(degrees / 360);
