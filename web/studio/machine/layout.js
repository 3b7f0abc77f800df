// Where a layer's states stand in its diagram, and the arrows between them. The file keeps no
// positions, so they follow from the transitions: a column for each step from the first state.
import { listOf } from "../model/format.js";

/**
 * @typedef {{name: string, x: number, y: number}} Node Its centre. "*" is any state.
 * @typedef {{index: number, from: string, to: string}} Edge `index` is that of its transition.
 * @typedef {Edge & {line: string, head: string, x: number, y: number}} Arrow With its label's place.
 * @typedef {import("../model/matrix.js").Point} Point
 */

/** Half the size of a state, as in dock.css. */
const [HALF_WIDTH, HALF_HEIGHT] = [56, 21];
const [COLUMN, ROW, EDGE] = [290, 96, 24];

/**
 * @param {string[]} names
 * @param {Edge[]} edges
 */
function columnsOf(names, edges) {
  /** @type {string[][]} */
  const columns = [];
  const left = new Set(names);
  const take = (/** @type {string[]} */ some) => some.filter((name) => left.delete(name));
  while (left.size > 0) {
    const last = columns.at(-1) ?? [];
    const next = take(edges.filter(({ from }) => last.includes(from)).map(({ to }) => to));
    // Those that nothing has led to yet go on beside the rest, two to a column.
    columns.push(
      next.length > 0 ? next : take(columns.length > 0 ? [...left].slice(0, 2) : [names[0], "*"]),
    );
  }
  return columns;
}

/**
 * Where the line from a state's centre toward a point leaves the state.
 * @param {Node} node
 * @param {Point} point
 * @returns {Point}
 */
function rim({ x, y }, [toX, toY]) {
  const share = Math.min(
    (HALF_WIDTH + 3) / Math.abs(toX - x),
    (HALF_HEIGHT + 3) / Math.abs(toY - y),
  );
  return [x + (toX - x) * share, y + (toY - y) * share];
}

/**
 * Each arrow bends to its left, so that the two between a pair of states stay apart.
 * @param {Node} from
 * @param {Node} to
 * @param {number} earlier How many arrows already go the same way.
 */
function curveOf(from, to, earlier) {
  if (from === to) {
    const top = from.y - HALF_HEIGHT - 3;
    const rise = 56 + earlier * 44;
    return [
      [from.x - 22, top],
      [from.x, top - rise],
      [from.x + 22, top],
    ];
  }
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  const passes = Math.abs(across) > COLUMN * 1.5 || (across === 0 && Math.abs(down) > ROW * 1.5);
  const bend = (passes ? 110 : across === 0 ? 90 : 34) + earlier * 48;
  /** @type {Point} */
  const control = [
    (from.x + to.x) / 2 + (down / length) * bend,
    (from.y + to.y) / 2 - (across / length) * bend,
  ];
  return [rim(from, control), control, rim(to, control)];
}

/**
 * @param {any} layer As it is written.
 * @returns {{nodes: Node[], arrows: Arrow[], box: Box}}
 */
export function layOut(layer) {
  /** @type {Edge[]} */
  const edges = listOf(layer.transitions).flatMap(({ from, to }, index) =>
    listOf(from).map((each) => ({ index, from: each, to })),
  );
  const names = listOf(layer.states).map(({ name }) => name);
  if (edges.some(({ from }) => from === "*")) names.push("*");
  const nodes = columnsOf(names, edges).flatMap((column, across) =>
    column.map((name, down) => ({
      name,
      x: across * COLUMN,
      y: (down - (column.length - 1) / 2) * ROW,
    })),
  );
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const counts = new Map();
  const arrows = edges.flatMap((edge) => {
    const [from, to] = [byName.get(edge.from), byName.get(edge.to)];
    if (!from || !to) return [];
    const pair = JSON.stringify([edge.from, edge.to]);
    counts.set(pair, (counts.get(pair) ?? -1) + 1);
    const [start, control, end] = curveOf(from, to, counts.get(pair));
    const angle = Math.atan2(control[1] - end[1], control[0] - end[0]);
    const barbs = [-0.4, 0.4].map((turn) => [
      end[0] + 9 * Math.cos(angle + turn),
      end[1] + 9 * Math.sin(angle + turn),
    ]);
    const [x, y] = [0, 1].map((axis) => (start[axis] + 2 * control[axis] + end[axis]) / 4);
    return { ...edge, line: `M${start}Q${control} ${end}`, head: [end, ...barbs].join(" "), x, y };
  });
  const [xs, ys] = [
    [...nodes, ...arrows].map(({ x }) => x),
    [...nodes, ...arrows].map(({ y }) => y),
  ];
  const [padX, padY] = [HALF_WIDTH + EDGE, HALF_HEIGHT + EDGE / 2];
  return {
    nodes,
    arrows,
    box: [
      Math.min(...xs) - padX,
      Math.min(...ys) - padY,
      Math.max(...xs) + padX,
      Math.max(...ys) + padY,
    ],
  };
}
