// The control for each type of key in the format's table.
import { namesOf } from "../model/commands.js";
import { folded, format, keyOf, listOf, numberOf } from "../model/format.js";
import { listStarter } from "../model/starters.js";
import { h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { choice } from "../ui/widgets.js";
import { numberOrText, picker, slider, textBox } from "./inputs.js";

/**
 * A key's value, with how to change it.
 * @typedef {import("./inputs.js").Binding & {place: Place, key: Key, label: string, value: any}} Field
 * @typedef {import("../model/place.js").Place} Place
 * @typedef {import("../model/format.js").Key} Key
 * @typedef {import("../ui/dom.js").Optional} Optional
 */

/**
 * The field of one element of a list. A list of one is written as its element.
 * @param {Field} field
 * @param {any[]} list
 * @param {number} index
 * @returns {Field}
 */
function elementOf(field, list, index, lone = true) {
  /** @type {Field["set"]} */
  const set = (value, gesture) => {
    const changed = list.flatMap((each, i) =>
      i !== index ? [each] : value === undefined ? [] : [value],
    );
    return field.set(changed.length > (lone ? 1 : 0) ? changed : changed[0], gesture);
  };
  const label = list.length > 1 || !lone ? `${field.label} ${index + 1}` : field.label;
  return { ...field, label, value: list[index], set };
}

/** @param {Field} field */
function number(field) {
  const { key, label, value } = field;
  const now = numberOf(value ?? key.fallback ?? key.slider[0]);
  const slides = key.slider[2] > 0 && !Number.isNaN(now);
  const step = key.slider[2] || (key.whole ? 1 : 0.05);
  const more = { parse: numberOrText, step, placeholder: String(key.fallback ?? ""), key: "box" };
  return [
    slides && slider(field, label, now, key.slider),
    textBox(field, `${label}, exactly`, String(value ?? ""), {
      ...more,
      class: slides ? "figure" : "",
    }),
  ];
}

/**
 * Values between commas. A comma inside brackets is an expression's own.
 * @param {string} text
 */
function parseValues(text) {
  const values = [""];
  let depth = 0;
  for (const character of text.replace(/^\s*\[|]\s*$/g, "")) {
    depth += Number(character === "(") - Number(character === ")");
    if (character === "," && depth === 0) values.push("");
    else values[values.length - 1] += character;
  }
  const parsed = values.map((each) => numberOrText(each.trim().replace(/^"(.*)"$/, "$1")));
  return parsed.filter((each) => each !== undefined);
}

/**
 * @param {Field} field
 * @param {boolean} lone Whether one value may stand by itself.
 */
function values(field, lone) {
  /** @param {string} text */
  const parse = (text) => {
    const list = parseValues(text);
    return list.length > Number(lone) ? list : list[0];
  };
  const placeholder =
    listOf(field.key.fallback).join(", ") || /\[([^[\]]*)]/.exec(field.key.help)?.[1];
  return textBox(field, field.label, listOf(field.value).join(", "), { parse, placeholder });
}

/** @param {Field} field */
function list(field) {
  const { value, key, label, locked, session } = field;
  if (!key.help.includes("[[") && !Array.isArray(listOf(value)[0])) return [values(field, false)];
  const rows = listOf(value);
  const add = () => field.set(listStarter(key.name, rows, session.scene));
  const lines = rows.map((_, i) => {
    const row = elementOf(field, rows, i, false);
    const drop = iconButton("close", `Remove ${row.label}`, () => row.set(undefined));
    return h("div.line", {}, values(row, false), !locked && drop);
  });
  const adder = h(
    "button.link",
    { "aria-label": `Add to ${label}`, onclick: add },
    icon("add"),
    "Add",
  );
  return [h("div.lines", {}, lines, !locked && adder)];
}

/**
 * A colour, a paint's name, or for a fill up to four of those as a gradient.
 * @param {Field} field
 */
function colors(field) {
  const { session, key, label, locked } = field;
  const stops = listOf(field.value ?? (field.place.parent?.drawn ? null : key.fallback) ?? "none");
  const lines = stops.map((stop, i) => {
    const each = elementOf(field, stops, i);
    const color = session.scene.colorOf(stop);
    const grow = () => field.set([...stops, color]);
    const grows =
      key.type === "fill" && stops.length < 4 && i === stops.length - 1 && stop !== "none";
    const text = field.value === undefined ? "" : String(stop);
    return h(
      "div.line",
      {},
      picker(each, each.label, String(color)),
      textBox(each, `${each.label}, exactly`, text, {
        placeholder: field.place.parent?.drawn ? "as in the art" : String(stop),
        list: "paints",
      }),
      !locked && grows && iconButton("add", `Add a colour to ${label}`, grow),
      !locked &&
        stops.length > 1 &&
        iconButton("close", `Remove ${each.label}`, () => each.set(undefined)),
    );
  });
  return [h("div.lines", {}, lines)];
}

/**
 * What a key may name; null if it may be anything.
 * @param {Field} field
 * @returns {string[] | null}
 */
function candidates({ session, place, key }) {
  const owner = /** @type {Place} */ (place.parent);
  const { scene } = session;
  if (key.words.length > 0) return key.words;
  if (owner.noun === "transition") {
    const states = listOf(owner.parent?.parent?.value.states).map(({ name }) => name);
    return key.name === "from" ? ["*", ...states] : states;
  }
  if (["parent", "part", "target", "mask"].includes(key.name)) {
    const own =
      owner.noun === "part"
        ? scene.parts.findIndex(({ written }) => written === owner.value.name)
        : -1;
    const others = scene.parts.filter((_, i) => own < 0 || !scene.carries(own, i));
    const together = ["track", "layer", "part"].includes(owner.noun);
    return [
      ...new Set(others.flatMap(({ name, written }) => (together ? [written, name] : [name]))),
    ];
  }
  const kind = key.name.replace(/s$/, "");
  if (kind === "font" || !keyOf(format.file, kind)) return null;
  const builtins = format.builtins.filter((asset) => asset.kind === kind).map(({ name }) => name);
  return [...new Set([...namesOf(session, kind), ...builtins])];
}

/** @param {Field} field */
function one(field) {
  const { key, label, value, set, locked } = field;
  const names = candidates(field);
  if (!names || /\.(NAME|N)$/.test(names.join("\n"))) return text(field);
  const defaulted = key.required || key.fallback !== null;
  const root = key.name === "parent" || (key.name === "part" && !key.required);
  /** @type {(string | [string, string])[]} */
  const options = defaulted ? names : [["", root ? "the root" : "none"], ...names];
  const chosen = key.words.length > 0 ? folded(value ?? key.fallback) : String(value ?? "");
  const choose = (/** @type {string} */ name) =>
    set(name && name !== key.fallback ? name : undefined);
  return [choice(label, chosen, options, choose, { disabled: Boolean(locked) })];
}

/** @param {Field} field */
function several(field) {
  const { key, label, set, locked } = field;
  const chosen = listOf(field.value ?? key.fallback);
  const write = (/** @type {string[]} */ names) =>
    set(key.fallback !== null || names.length > 1 ? names : names[0]);
  const chips = chosen.map((name, i) => {
    const others = chosen.filter((_, at) => at !== i);
    const lead = key.name === "clips" && i > 0;
    return h(
      "span.chip",
      { key: name },
      String(name),
      !locked && lead && iconButton("up", `Make ${name} the idle`, () => write([name, ...others])),
      !locked && iconButton("close", `Remove ${name} from ${label}`, () => write(others)),
    );
  });
  const rest = (candidates(field) ?? []).filter((name) => !chosen.includes(name));
  // "Any state" stands alone.
  const add = (/** @type {string} */ name) =>
    write(name === "*" ? [name] : [...chosen.filter((each) => each !== "*"), name]);
  const adder = choice(`Add to ${label}`, "", [["", "Add…"], ...rest], add);
  return [h("div.chips", {}, chips, !locked && rest.length > 0 && adder)];
}

/** @param {Field} field */
function text(field) {
  const parse = field.key.type === "expression" ? numberOrText : undefined;
  const placeholder = String(field.key.fallback ?? "");
  return [textBox(field, field.label, String(field.value ?? ""), { parse, placeholder })];
}

/** @param {Field} field */
function flag({ label, value, set, locked }) {
  const onchange = (/** @type {any} */ { target }) => set(target.checked || undefined);
  const box = { type: "checkbox", role: "switch", "aria-label": label, disabled: Boolean(locked) };
  return [h("input", { ...box, checked: value === true, onchange })];
}

/**
 * One number, which a button makes two.
 * @param {Field} field
 */
function pair(field) {
  const { key, value, label, locked } = field;
  const both = listOf(value ?? key.fallback);
  if (both.length !== 2) {
    const split = () => field.set([both[0] ?? 0, both[0] ?? 0]);
    return [...number(field), !locked && iconButton("add", `Give ${label} two values`, split)];
  }
  return [
    h(
      "div.lines",
      {},
      both.map((_, i) => h("div.line", {}, number(elementOf(field, both, i)))),
    ),
  ];
}

/** @type {Record<string, (field: Field) => Optional[]>} */
const CONTROLS = {
  number,
  pair,
  interval: pair,
  flag,
  list,
  color: colors,
  fill: colors,
  word: one,
  name: one,
  words: several,
  names: several,
};

/** @param {Field} field */
export const controlOf = (field) => (CONTROLS[field.key.type] ?? text)(field);
