// The handles over the picture, and what dragging each of them does.
import { hasChannel } from "../model/format.js";
import { angleOf, apply, determinant, distance, shortWay, unapply } from "../model/matrix.js";
import { Poser } from "../model/posing.js";
import { h } from "../ui/dom.js";
import { drag, newGesture } from "../ui/drag.js";
import { rounded } from "../ui/widgets.js";

/**
 * @typedef {import("../model/matrix.js").Point} Point
 * @typedef {import("../model/place.js").Operation} Operation
 * @typedef {import("./stage.js").Stage} Stage
 * @typedef {(to: Point, event: PointerEvent) => Operation[]} Follower
 * @typedef {(poser: Poser, from: Point, places: number) => Follower} Tool
 */

/** @param {Poser} poser */
const jointOf = (poser) => apply(poser.matrix, poser.pivot);

/**
 * The edge follows the pointer along one of the part's own axes.
 * @param {number} axis
 * @param {string} channel
 * @returns {Tool}
 */
const stretcher = (axis, channel) => (poser, from) => (to) => {
  const [start, end] = [from, to].map(
    (point) => unapply(poser.matrix, point)[axis] - poser.pivot[axis],
  );
  // A box is resized, so that its corners keep their shape.
  if (hasChannel(poser.place?.value ?? {}, "width")) {
    const size = axis === 0 ? "width" : "height";
    const now = poser.recording ? poser.keyed(size) : poser.neutral(size);
    const growth = 2 * (end - start) * Math.sign(start + poser.pivot[axis]);
    return poser.adjust({ [size]: rounded(Math.max(growth, -now || -Infinity), 2) });
  }
  return poser.adjust({ [channel]: rounded(end / start, 2) || 0.01 });
};

/** @type {Record<string, Tool>} By their verbs. Shift holds a move to an axis, and a turn to 15°. */
const TOOLS = {
  Move:
    (poser, from, places) =>
    (to, { shiftKey }) => {
      const [start, end] = [from, to].map((point) => unapply(poser.parentMatrix, point));
      const [x, y] = [0, 1].map((axis) => rounded(end[axis] - start[axis], places));
      if (!shiftKey) return poser.adjust({ x, y });
      return poser.adjust(Math.abs(x) > Math.abs(y) ? { x } : { y });
    },
  Turn: (poser, from) => {
    const joint = jointOf(poser);
    const way = determinant(poser.parentMatrix) < 0 ? -1 : 1;
    let turned = 0;
    return (to, { shiftKey, type }) => {
      turned += shortWay(angleOf(joint, to) - angleOf(joint, from) - turned);
      if (type === "pointerdown") turned = 0;
      const step = shiftKey ? 15 : 1;
      return poser.adjust({ rotation: way * Math.round(turned / step) * step });
    };
  },
  Scale: (poser, from) => (to) => {
    const joint = jointOf(poser);
    const ratio = distance(joint, to) / Math.max(distance(joint, from), 1e-6);
    return poser.adjust({ scale: Math.max(rounded(ratio, 2), 0.01) });
  },
  Widen: stretcher(0, "scale_x"),
  Heighten: stretcher(1, "scale_y"),
  "Move the pivot of": (poser, from, places) => (to) => {
    const [start, end] = [from, to].map((point) => unapply(poser.matrix, point));
    const [x, y] = [0, 1].map((axis) =>
      rounded(poser.pivot[axis] + end[axis] - start[axis], places),
    );
    return poser.movePivot([x, y]);
  },
};

/**
 * @param {Stage} stage
 * @param {PointerEvent} press
 * @param {number} index The part.
 * @param {string} verb
 */
export function dragPart(stage, press, index, verb) {
  const { session } = stage;
  const gesture = newGesture();
  const label = `${verb} ${session.scene.parts[index].name}`;
  /** @type {Follower | undefined} */
  let follow;
  drag(press, {
    move: (event) => {
      // By now the pose is that of the time at which the press stopped the clock.
      if (!follow && session.pose?.time !== session.time) return;
      follow ??= TOOLS[verb](new Poser(session, index), stage.pointOf(press), stage.camera.places);
      session.change(label, follow(stage.pointOf(event), event), { gesture });
    },
  });
}

/**
 * @param {Stage} stage
 * @param {number} index
 * @param {string} verb
 * @param {Point} pixel
 * @param {string} kind
 */
function handle(stage, index, verb, [x, y], kind) {
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    if (index !== stage.session.part) stage.session.pick(index);
    dragPart(stage, event, index, kind === "grip" && event.altKey ? "Move the pivot of" : verb);
  };
  const title = `${verb} ${stage.session.scene.parts[index].name}`;
  const style = { translate: `${x}px ${y}px` };
  return h(`div.handle.${kind}`, { key: `${kind} ${index}`, title, style, onpointerdown });
}

/**
 * In the part's own units. A joint's is around all that it carries.
 * @param {Poser} poser
 * @returns {Box}
 */
function boxOf({ part, scene, index, pose, matrix, pivot }) {
  if (part.box) return part.box;
  const points = scene.parts.flatMap(({ box }, i) =>
    box && pose && scene.carries(index, i)
      ? cornersOf(box).map((corner) => unapply(matrix, apply(pose.matrices[i], corner)))
      : [],
  );
  const [xs, ys] = [0, 1].map((axis) =>
    (points.length > 0 ? points : [pivot]).map((point) => point[axis]),
  );
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/**
 * @param {Box} box
 * @returns {Point[]}
 */
const cornersOf = ([left, top, right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/**
 * A frame with handles at its corners to scale by, at its sides to stretch by and above it to turn
 * by, and the pivot.
 * @param {Stage} stage
 * @param {Poser} poser
 */
function frameOf(stage, poser) {
  const { camera } = stage;
  const { index, matrix, part, pivot } = poser;
  const pixel = (/** @type {Point} */ point) => camera.toPixels(apply(matrix, point));
  // A small part, or a joint, still gets a frame that the pointer can work with.
  const units = [pixel([1, 0]), pixel([0, 1])].map((end) => distance(pixel([0, 0]), end) || 1);
  const box = boxOf(poser);
  const [across, down] = units.map((unit, axis) =>
    Math.max(5 / unit, (44 / unit - box[axis + 2] + box[axis]) / 2),
  );
  const [left, top, right, bottom] = [
    box[0] - across,
    box[1] - down,
    box[2] + across,
    box[3] + down,
  ];
  const corners = cornersOf([left, top, right, bottom]).map(pixel);
  const stem = pixel([(left + right) / 2, top]);
  const knob = pixel([(left + right) / 2, top - 24 / units[1]]);
  const joint = pixel(pivot);
  const bone = part.parent > 0 && camera.toPixels(jointOf(new Poser(stage.session, part.parent)));
  /** @type {[verb: string, axis: number, point: Point][]} */
  const sides = [
    ["Widen", 0, [left, (top + bottom) / 2]],
    ["Widen", 0, [right, (top + bottom) / 2]],
    ["Heighten", 1, [(left + right) / 2, top]],
    ["Heighten", 1, [(left + right) / 2, bottom]],
  ];
  // A side that runs through the pivot has nothing to stretch.
  const pulls = sides.filter(
    ([, axis, point]) => Math.abs(point[axis] - pivot[axis]) * units[axis] > 24,
  );
  return [
    h(
      "svg",
      {},
      bone && h("polyline.bone", { points: [bone, joint].join(" ") }),
      h("polygon", { points: corners.join(" ") }),
      h("polyline", { points: [stem, knob].join(" ") }),
    ),
    ...corners.map((corner) => handle(stage, index, "Scale", corner, "scale")),
    handle(stage, index, "Turn", knob, "turn"),
    ...pulls.map(([verb, , point]) => handle(stage, index, verb, pixel(point), verb.toLowerCase())),
    stage.session.pivoting
      ? handle(stage, index, "Move the pivot of", joint, "pivot")
      : handle(stage, index, "Move", joint, "grip"),
  ];
}

/**
 * Those of the picked part, and one for each part that a constraint reaches for.
 * @param {Stage} stage
 */
export function handlesOf(stage) {
  const { session, camera } = stage;
  const picked = session.part;
  const targets = [...new Set(session.scene.rig?.targets)].filter((index) => index !== picked);
  return [
    ...targets.map((index) =>
      handle(stage, index, "Move", camera.toPixels(jointOf(new Poser(session, index))), "target"),
    ),
    ...(picked >= 0 ? frameOf(stage, new Poser(session, picked)) : []),
  ];
}
