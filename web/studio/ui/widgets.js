// Small controls that several panels have.
import { h, onKeys } from "./dom.js";

/** @typedef {import("./dom.js").Props} Props */

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} set
 * @param {Props} more
 */
export const toggle = (label, on, set, more = {}) =>
  h("button.toggle", { "aria-pressed": on, onclick: () => set(!on), ...more }, label);

/**
 * @param {string} label
 * @param {string} value
 * @param {(string | [value: string, text: string])[]} options
 * @param {(value: string) => unknown} set
 * @param {Props} more
 */
export function choice(label, value, options, set, more = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  if (!pairs.some(([each]) => each === value)) pairs.push([value, value]);
  const onchange = (/** @type {any} */ { target }) => set(target.value);
  const rows = pairs.map(([each, text]) => h("option", { value: each }, text));
  return h("select", { "aria-label": label, value, onchange, ...more }, rows);
}

/**
 * @param {string} label
 * @param {Record<string, string>} titles By id.
 * @param {string} chosen
 * @param {(id: string) => unknown} choose
 */
export function tabs(label, titles, chosen, choose) {
  const all = Object.keys(titles);
  const buttons = all.map((id, i) => {
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const list = /** @type {HTMLElement} */ (event.currentTarget).parentElement;
      const step = (/** @type {number} */ by) => {
        const to = (i + by + all.length) % all.length;
        list?.querySelectorAll("button")[to].focus();
        choose(all[to]);
      };
      onKeys(event, { ArrowLeft: () => step(-1), ArrowRight: () => step(1) });
    };
    const on = id === chosen;
    const props = { role: "tab", "aria-selected": on, tabindex: on ? 0 : -1, onkeydown };
    return h("button", { ...props, key: id, onclick: () => choose(id) }, titles[id]);
  });
  return h("div.tabs", { role: "tablist", "aria-label": label }, buttons);
}

/**
 * Moves the focus among the elements of a list that match `selector`, and gives the new one.
 * @param {Event} event
 * @param {string} selector
 * @param {number} by
 */
export function focusNeighbour({ target, currentTarget }, selector, by) {
  const all = /** @type {HTMLElement[]} */ ([
    .../** @type {Element} */ (currentTarget).querySelectorAll(selector),
  ]);
  const at = all.findIndex((each) => each.contains(/** @type {Node} */ (target)));
  const next = all[Math.min(Math.max(at + by, 0), all.length - 1)];
  next?.focus();
  return next;
}

/**
 * Without the noise of binary fractions.
 * @param {number} value
 */
export const rounded = (value, places = 3) => Number(value.toFixed(places)) + 0;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
