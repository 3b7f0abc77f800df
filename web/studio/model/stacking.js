// Which part is in front of which. Equal depths keep the file's order.
import { rounded } from "../ui/widgets.js";
import { Poser } from "./posing.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * The parts that have a shape, from the back to the front.
 * @param {import("./scene.js").Scene} scene
 */
export const stackOf = ({ parts }) =>
  [...parts.keys()].filter((i) => parts[i].box).sort((a, b) => parts[a].depth - parts[b].depth);

/**
 * Puts a part right in front of another, or with a `side` of -1 right behind it.
 * @param {Session} session
 * @param {number} index
 * @param {number} other
 * @param {number} side
 */
export function stackBeside(session, index, other, side) {
  const { scene } = session;
  const { parts } = scene;
  const rest = stackOf(scene).filter((i) => parts[i].written !== parts[index].written);
  const beyond = parts[rest[rest.indexOf(other) + side]];
  const gap = beyond ? Math.abs(beyond.depth - parts[other].depth) : Infinity;
  const depth = parts[other].depth + side * Math.min(gap / 2, 1);
  const operations = new Poser(session, index).raise(rounded(depth - parts[index].depth));
  const [place, neighbour] = [scene.part(index), scene.part(other)];
  if (gap === 0 && place && neighbour && index > 0 && !scene.body?.value.art) {
    const [from, at] = [Number(place.step), Number(neighbour.step)];
    operations.push(place.move(Math.max(at + Number(side > 0) - Number(from < at), 1)));
  }
  const where = side > 0 ? "in front of" : "behind";
  return session.change(`Put ${parts[index].name} ${where} ${parts[other].name}`, operations);
}

/**
 * One place forward, or with -1 one back.
 * @param {Session} session
 * @param {number} index
 * @param {number} way
 */
export function restack(session, index, way) {
  const { parts } = session.scene;
  const stack = stackOf(session.scene).filter(
    (i) => i === index || parts[i].written !== parts[index].written,
  );
  const other = stack.includes(index) ? stack[stack.indexOf(index) + way] : undefined;
  if (other !== undefined) stackBeside(session, index, other, way);
}
