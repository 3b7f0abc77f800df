// The things that a designer asks for from more than one place: make, copy, rename, delete, save.
import { askName } from "../ui/popups.js";
import { rounded } from "../ui/widgets.js";
import { format, freeName, keyOf, listOf } from "./format.js";
import { ASSETS, colorFor, shapeStarter, tableStarter } from "./starters.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./place.js").Place} Place
 * @typedef {import("./place.js").Operation} Operation
 */

/**
 * The library's own.
 * @param {Session} session
 * @param {string} kind
 */
export function namesOf({ figures, news }, kind) {
  if (kind === "figure") return [...figures.keys()];
  return news.assets
    .filter((asset) => asset.kind === kind && !asset.builtin)
    .map(({ name }) => name);
}

/**
 * What makes the open figure use an asset. With `replacing` false, one that it has stays.
 * @param {Session} session
 * @param {string} kind
 * @param {string} name
 * @returns {Operation[]}
 */
export function attachment({ scene }, kind, name, replacing = true) {
  const { body } = scene;
  if (!body?.editable || kind === "figure") return [];
  if (kind === "clip") {
    const clips = listOf(body.value.clips ?? keyOf(body.table, "clips")?.fallback);
    return clips.includes(name) ? [] : [body.at("clips").set([...clips, name])];
  }
  const free = replacing || body.value[kind] === undefined;
  return keyOf(body.table, kind) && free ? [body.at(kind).set(name)] : [];
}

/**
 * Opens an asset in the panel that suits it.
 * @param {Session} session
 * @param {string} kind
 * @param {string} name
 */
export function show(session, kind, name) {
  if (kind === "figure") return session.open(name);
  session.select({ kind, name, steps: [] });
  const { rig, body } = session.scene;
  if (kind === "clip" && rig?.clips.includes(name)) {
    session.set({ clip: name, dock: "timeline", time: rig.clip === name ? session.time : 0 });
  }
  if (kind === "machine" && body?.value.machine === name)
    session.set({ dock: "machine", playing: true });
}

/**
 * Asks for a name, makes the asset beside the open figure, and gives it to that.
 * @param {Session} session
 * @param {string} title
 * @param {string} suggestion
 * @param {{op: string, kind: string} & Record<string, unknown>} operation
 */
function make(session, title, suggestion, operation) {
  const { kind } = operation;
  askName(title, freeName(suggestion, namesOf(session, kind)), async (name) => {
    if (namesOf(session, kind).includes(name))
      return `There is a ${kind} called “${name}” already.`;
    const { body } = session.scene;
    const file = kind !== "figure" && body?.editable ? body.asset.file : undefined;
    const operations = [{ ...operation, name, file }, ...attachment(session, kind, name, false)];
    const then = () => {
      if (kind === "clip" && operation.op === "create") session.set({ playing: false });
      show(session, kind, name);
    };
    const done = await session.change(`Make ${kind} ${name}`, operations, {
      then,
      field: "dialog",
    });
    return done ? "" : (session.refusal?.message ?? "");
  });
}

/**
 * @param {Session} session
 * @param {string} kind
 */
export function create(session, kind) {
  const { figure, scene } = session;
  const idle = scene.rig?.clips[0];
  const states = [{ name: idle ?? "idle", clip: idle }];
  const value = kind === "machine" ? { layer: [{ name: "main", states }] } : ASSETS[kind];
  const suggestion =
    kind === "figure" ? "character" : kind === "clip" ? (idle ? "action" : "idle") : figure;
  make(session, `New ${kind}`, suggestion || kind, { op: "create", kind, value });
}

/**
 * Under its own name, a copy of a built-in asset takes that one's place.
 * @param {Session} session
 * @param {string} kind
 * @param {string} from
 */
export function copy(session, kind, from, builtin = true) {
  make(session, `Copy ${from}`, from, { op: "copy", kind, from, builtin });
}

/**
 * @param {Session} session
 * @param {string} shape Empty for a joint.
 */
export function addPart(session, shape) {
  const { body, parts } = session.scene;
  if (!body) return;
  const parent = parts[Math.max(session.part, 0)];
  const name = freeName(
    shape || "joint",
    parts.flatMap((part) => [part.name, part.written]),
  );
  // It goes at its parent's edge, and a little further round for each sibling.
  const siblings = parts.filter((part) => parts[part.parent] === parent).length;
  const [left, top, right, bottom] = parent.box ?? [-1, -1, 1, 1];
  const turn = (parent.box ? siblings : siblings - 1) * 0.9;
  const x = rounded((left + right + (right - left) * Math.sin(turn)) / 2, 1) || undefined;
  const y = rounded((top + bottom - (bottom - top) * Math.cos(turn)) / 2, 1) || undefined;
  const look = shape
    ? { shape, ...shapeStarter(shape, true), fill: colorFor(parts.length - 1) }
    : {};
  const part = { name, parent: parent.parent < 0 ? undefined : parent.name, ...look, x, y };
  const then = () => {
    session.select({ ...body.address, steps: ["part", { name }] });
    session.set({ side: "properties" });
    session.focus("#name");
  };
  session.change(`Add ${name}`, [body.at("part").insert(part)], { then });
}

/**
 * Adds a table to a list, and selects it.
 * @param {Session} session
 * @param {Place} list
 * @param {Record<string, any>} table
 */
export function addTable(
  session,
  list,
  table = tableStarter(list, session.scene, snapped(session, session.time)),
) {
  const at = listOf(list.value).length;
  const named = keyOf(list.table, "name")?.required;
  const then = () => {
    session.select({
      ...list.address,
      steps: [...list.steps, named ? { name: table.name } : { at, of: at + 1 }],
    });
    if (named) session.focus("#name");
  };
  return session.change(`Add ${list.noun}`, [list.insert(table)], { then });
}

/**
 * @param {Session} session
 * @param {number} time
 */
export const snapped = ({ snap, scene }, time) =>
  Math.min(Math.max(rounded(Math.round(time / snap) * snap), 0), scene.rig?.duration ?? 0);

/**
 * @param {Place} place
 * @returns {string}
 */
export function titleOf({ noun, value, step, parent }) {
  if (noun === "track") return `${value.part ?? "root"} ${value.channel}`;
  if (noun === "transition") return `${listOf(value.from).join(", ")} → ${value.to}`;
  if (noun === "key") return `${titleOf(/** @type {Place} */ (parent?.parent))} at ${value[0]} s`;
  if (noun === "constraint") return value.name ?? `${value.kind} ${value.part}`;
  return (
    value.name ?? (noun === "cue" ? listOf(value.play).join(", ") : `${noun} ${Number(step) + 1}`)
  );
}

/**
 * @param {Session} session
 * @param {Place} place
 * @param {string} name
 * @param {string} field
 */
export function rename(session, place, name, field) {
  const then = () => {
    const { kind } = place.asset;
    if (place.parent)
      return session.select({ ...place.address, steps: [...place.parent.steps, { name }] });
    if (kind === "figure") session.wanted = name;
    if (kind === "clip" && session.clip === place.asset.name) session.clip = name;
    session.select({ kind, name, steps: [] });
  };
  return session.change(`Rename ${titleOf(place)} to ${name}`, [place.rename(name)], {
    then,
    field,
  });
}

/**
 * @param {Session} session
 * @param {Place} place
 */
export function duplicate(session, place) {
  const { kind, name: from } = place.asset;
  if (!place.editable || place.noun === "figure") return copy(session, kind, from, !place.editable);
  const taken = place.parent
    ? listOf(place.parent.value).map(({ name }) => name)
    : namesOf(session, kind);
  const name = keyOf(place.table, "name")?.required ? freeName(place.value.name, taken) : undefined;
  const used = !place.parent && name ? attachment(session, kind, name, false) : [];
  const then = () => {
    if (!name) return;
    if (place.parent)
      session.select({ ...place.address, steps: [...place.parent.steps, { name }] });
    else show(session, kind, name);
    if (kind !== "figure" || place.parent) session.focus("#name");
  };
  session.change(`Duplicate ${titleOf(place)}`, [place.duplicate(name), ...used], { then });
}

/**
 * A track goes with its last key.
 * @param {Session} session
 * @param {Place} place
 */
export function remove(session, place) {
  const last = place.noun === "key" && listOf(place.parent?.value).length === 1;
  const doomed = (last && place.parent?.parent) || place;
  const parent = session.scene.parts[session.part]?.parent ?? -1;
  const above = session.scene.parts[parent]?.written;
  const then = () => {
    if (doomed.noun === "part")
      session.select({ ...doomed.address, steps: ["part", { name: above }] });
    else session.select(doomed.parent?.parent?.address);
    if (doomed.noun === "clip") session.set({ clip: null });
  };
  return session.change(`Delete ${titleOf(doomed)}`, [doomed.delete()], { then });
}

/** @param {Session} session */
export function save(session) {
  const { refusals } = session;
  // What is being typed counts once it loses the focus.
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement) {
    focused.blur();
    focused.focus();
  }
  // If a change that was on its way is refused, nothing is saved, and its reason stays.
  const stopped = () =>
    session.refusals > refusals || (session.refusal && session.news.drafts.length === 0);
  const then = () => session.set({ announcement: "Saved" });
  session.act("save", () => (stopped() ? null : {}), { failure: "Not saved", urgent: true, then });
}

/**
 * @param {Session} session
 * @param {"undo" | "redo"} way
 */
export function travel(session, way) {
  const label = session.news.history[way];
  if (!label && !session.outbox.busy && session.awaited <= session.news.version) return;
  const then = () => session.set({ announcement: `${way} ${label}` });
  session.act(way, () => ({}), {
    failure: way === "undo" ? "Not undone" : "Not redone",
    urgent: true,
    then,
  });
}

/** The kinds of asset that the page can make from nothing. */
export const kinds = () => Object.keys(ASSETS).filter((kind) => keyOf(format.file, kind));
