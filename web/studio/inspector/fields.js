// A table's keys as rows of controls, made from the format's table of keys.
import { addTable, remove, titleOf } from "../model/commands.js";
import { channelOf, freeName, hasChannel, numberOf } from "../model/format.js";
import { Poser } from "../model/posing.js";
import { colorFor, tableStarter } from "../model/starters.js";
import { h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { capitalised, rounded } from "../ui/widgets.js";
import { changesFor } from "./changes.js";
import { controlOf } from "./controls.js";
import { textBox } from "./inputs.js";

/**
 * @typedef {import("../model/session.js").Session} Session
 * @typedef {import("../model/place.js").Place} Place
 * @typedef {import("../model/format.js").Key} Key
 * @typedef {import("./controls.js").Field} Field
 * @typedef {import("../ui/dom.js").Optional} Optional
 */

/**
 * @param {Session} session
 * @param {Place} place
 * @param {Partial<Key>} [overrides] For a value that the format's table has no row for.
 * @returns {Field}
 */
export function fieldOf(
  session,
  place,
  overrides = {},
  label = String(place.step).replaceAll("_", " "),
) {
  const key = /** @type {Key} */ ({ ...place.key, ...overrides });
  const { id, value } = place;
  /** @type {Field["set"]} */
  const set = (wanted, gesture) =>
    session.change(`Set ${label}`, changesFor(session, place, wanted), { field: id, gesture });
  return { session, id, place, key, label, value, set, locked: !place.editable };
}

/**
 * While recording, a channel's field shows the pose of the moment, and setting it makes a key.
 * @param {Field} field
 * @param {Poser} poser
 * @returns {Field}
 */
function recorded(field, poser) {
  const { session, key, id, label } = field;
  const combine = channelOf(key.name)?.combine;
  const rest = numberOf(field.value ?? key.fallback);
  const known =
    !Number.isNaN(rest) && (combine === "add" || (combine === "multiply" && rest !== 0));
  const now = poser.keyed(key.name);
  const value = !known ? now : rounded(combine === "add" ? rest + now : rest * now);
  /** @type {Field["set"]} */
  const set = (wanted, gesture) => {
    const plain = known && typeof wanted === "number";
    const keyed = plain ? rounded(combine === "add" ? wanted - rest : wanted / rest) : wanted;
    const operation = poser.setKey(key.name, keyed ?? poser.neutral(key.name));
    return session.change(`Key ${label}`, [operation], { field: id, gesture });
  };
  return { ...field, key: { ...key, type: key.type === "fill" ? "color" : key.type }, value, set };
}

/**
 * Adds the channel's key at this time, or takes it away.
 * @param {Session} session
 * @param {Poser} poser
 * @param {string} channel
 */
function keyButton(session, poser, channel) {
  const key = poser.key(channel);
  const toggle = () => {
    if (session.playing) return session.seek(session.time);
    if (!key)
      return session.change(`Key ${channel}`, [poser.setKey(channel, poser.keyed(channel))]);
    const track = /** @type {Place} */ (key.parent?.parent);
    session.change(`Delete ${titleOf(key)}`, [
      (track.value.keys.length > 1 ? key : track).delete(),
    ]);
  };
  const more = {
    "aria-pressed": Boolean(key),
    class: `keyer ${poser.track(channel) ? "tracked" : ""}`,
  };
  return iconButton("key", `Key ${channel}`, toggle, more);
}

/**
 * A label, a control and a button, and under them the reason if a change to it was refused.
 * @param {Field} field
 * @param {{name?: Optional, control?: Optional[], button?: Optional, keyed?: boolean}} parts
 */
export function rowOf(field, { name, control = controlOf(field), button, keyed } = {}) {
  const { session, id, key, label, place } = field;
  const { refusal } = session;
  const state = `${place.unsaved ? "changed" : ""} ${keyed ? "keyed" : ""}`;
  return h(
    "div.field",
    { key: id, class: state, "data-field": id },
    name || h("span.name", { title: key.help }, label),
    h("div.line", {}, control),
    button,
    refusal?.field === id && h("p.refusal", { role: "alert" }, refusal.message),
  );
}

/**
 * @param {string} title
 * @param {Optional[]} buttons
 * @param {Optional[]} content
 */
export const groupOf = (title, buttons, content, help = "") =>
  h(
    "div.group",
    { key: title, role: "group", "aria-label": title },
    h("header.heading", {}, h("h3", { title: help }, title), buttons),
    content,
  );

/**
 * The box that renames an entry of a map, with all that mentions it.
 * @param {Session} session
 * @param {Place} entry
 */
export function entryName(session, entry) {
  const { id, step } = entry;
  /** @type {Field["set"]} */
  const set = (name) =>
    session.change(`Rename ${step}`, [entry.rename(name?.trim() ?? "")], { field: id });
  const more = { class: "name", "data-entry": `${entry.parent?.step}/${step}` };
  return textBox(
    { session, id, set, locked: !entry.editable },
    `Name of ${step}`,
    String(step),
    more,
  );
}

/**
 * @param {Session} session
 * @param {Place} map
 * @param {string} stem
 * @param {unknown} value
 */
export function addEntry(session, map, stem, value) {
  const name = freeName(stem, Object.keys(map.value ?? {}));
  const then = () => session.focus(`[data-entry="${map.step}/${name}"]`);
  session.change(`Add ${name}`, [map.at(name).set(value)], { then });
}

/**
 * @param {Session} session
 * @param {Place} map
 */
function mapOf(session, map) {
  const stem = String(map.step).replace(/s$/, "");
  const names = Object.keys(map.value ?? {});
  /** @type {Record<string, [Partial<Key>, unknown]>} */
  const kinds = {
    paint: [{ type: "fill" }, colorFor(names.length)],
    input: [{ type: "number", slider: [0, 1, 0.01] }, 0.5],
  };
  const [key, first] = kinds[stem] ?? [
    { type: "text" },
    map.parent?.value.d ?? "M0 -1 L1 1 L-1 1 Z",
  ];
  const rows = names.map((name) => {
    const entry = map.at(name);
    const drop = () => session.change(`Delete ${name}`, [entry.delete()]);
    const button = map.editable && iconButton("delete", `Delete ${name}`, drop);
    const nested = entry.value?.constructor === Object;
    const control = nested ? [h("span.note", {}, "A table: see the TOML.")] : undefined;
    return rowOf(fieldOf(session, entry, key, name), {
      name: entryName(session, entry),
      button,
      control,
    });
  });
  const add = iconButton("add", `Add ${stem}`, () => addEntry(session, map, stem, first));
  return groupOf(capitalised(`${stem}s`), [map.editable && add], rows, map.key?.help);
}

/**
 * A voice's partials are shown whole, and any other list as the names of its tables.
 * @param {Session} session
 * @param {Place} list
 * @returns {Optional[]}
 */
function tablesOf(session, list) {
  const { editable, items, key } = list;
  const noun = String(list.step).replace(/s$/, "");
  const title = capitalised(`${noun}s`);
  if (list.asset.kind !== "voice") {
    const link = (/** @type {Place} */ item) =>
      h(
        "button.asset",
        { onclick: () => session.select(item.address) },
        h("span", {}, titleOf(item)),
      );
    const add = iconButton("add", `Add ${noun}`, () => addTable(session, list));
    return [groupOf(title, [editable && add], items.map(link), key?.help)];
  }
  const add = () =>
    session.change(`Add ${noun}`, [list.insert(tableStarter(list, session.scene, 0))]);
  const groups = items.map((item, i) => {
    const drop = iconButton("delete", `Delete ${noun} ${i + 1}`, () => remove(session, item));
    return groupOf(
      `${capitalised(noun)} ${i + 1}`,
      [editable && drop],
      rowsOf(session, item, item.keys),
    );
  });
  const label = items.length > 0 ? `Another ${noun}` : title;
  return [
    ...groups,
    editable && groupOf(label, [iconButton("add", `Add ${noun}`, add)], [], key?.help),
  ];
}

/**
 * @param {Session} session
 * @param {Place} place
 */
function tableOf(session, place) {
  const name = String(place.step).replaceAll("_", " ");
  const there = place.value?.constructor === Object;
  const set = (/** @type {unknown} */ value) => () =>
    session.change(`${there ? "Delete" : "Add"} ${name}`, changesFor(session, place, value));
  const button = there
    ? iconButton("delete", `Delete ${name}`, set(undefined))
    : iconButton("add", `Add ${name}`, set(tableStarter(place, session.scene, 0)));
  const rows = there ? rowsOf(session, place, place.keys) : [];
  return groupOf(capitalised(name), [place.editable && button], rows, place.key?.help);
}

/**
 * Plain keys come first, and then the tables inside.
 * @param {Session} session
 * @param {Place} table
 * @param {Key[]} keys
 * @returns {Optional[]}
 */
export function rowsOf(session, table, keys) {
  const keyable = table.noun === "part" && session.part >= 0 && session.scene.clip?.editable;
  const poser = keyable && session.dock === "timeline" ? new Poser(session, session.part) : null;
  /** @type {Optional[][]} */
  const [rows, groups] = [[], []];
  for (const key of keys) {
    const place = table.at(key.name);
    if (key.type === "map") groups.push(mapOf(session, place));
    else if (key.type === "tables") groups.push(...tablesOf(session, place));
    else if (key.inner) groups.push(tableOf(session, place));
    const worded = key.words.length > 0 && place.value?.constructor !== Object;
    if (key.type === "map" || (key.inner && !worded)) continue;
    const field = fieldOf(session, place, key.inner ? { type: "word" } : {});
    const channel = poser && hasChannel(table.value, key.name);
    const keyed = Boolean(channel && poser.recording);
    const button = channel && keyButton(session, poser, key.name);
    rows.push(rowOf(channel && keyed ? recorded(field, poser) : field, { button, keyed }));
  }
  return [...rows, ...groups];
}
