// Sliders and colour pickers for groups of fields.
/* global element */
/* exported Controls */
"use strict";

/**
 * Is told of each move, and with `done` of the last.
 * @typedef {(field: string, value: number | string, done: boolean) => void} OnInput
 */

/** One field's row. */
class Control {
  /** @type {HTMLInputElement[]} A picker, or a slider and its number. */
  #inputs = [];
  #text = element("code");

  /**
   * @param {Field} field
   * @param {OnInput} onInput
   */
  constructor(field, onInput) {
    const { id, label, kind, hint } = field;
    const name = element("span", { class: "name", title: label }, label);
    this.element = element("div", { class: `field ${kind}`, "data-field": id }, name);
    if (field.kind === "number") {
      this.#inputs.push(
        element("input", { type: "range", step: field.step, "aria-label": label }),
        element("input", { type: "number", step: "any", "aria-label": `${label}, exactly` }),
      );
    } else if (kind === "color") {
      this.#inputs.push(element("input", { type: "color", "aria-label": label }));
    }
    this.element.append(...this.#inputs);
    if (kind !== "number") this.element.append(this.#text);
    if (hint) this.element.append(element("small", {}, hint));

    for (const input of this.#inputs) {
      input.disabled = !field.editable;
      input.oninput = input.onchange = ({ type }) => {
        const done = type === "change";
        if (input.value === "" || (input.type === "number" && !done)) return;
        this.#showValue(input.value);
        onInput(id, kind === "number" ? Number(input.value) : input.value, done);
      };
    }
  }

  /** @param {Field} field */
  show(field) {
    if (field.kind === "number") {
      // A slider only ever grows, or it would shift under a hand that is moving it.
      const [slider] = this.#inputs;
      const { value, low, high, step } = field;
      const steps = (/** @type {number} */ count) => Number((count * step).toFixed(5));
      slider.min = String(Math.min(Number(slider.min || low), steps(Math.floor(value / step))));
      slider.max = String(Math.max(Number(slider.max || high), steps(Math.ceil(value / step))));
    }
    this.#showValue(String(field.value));
  }

  /** @param {string} value */
  #showValue(value) {
    for (const input of this.#inputs) if (input.value !== value) input.value = value;
    this.#text.textContent = value;
  }
}

/** Its rows are kept for as long as the fields are the same ones, so a drag is never cut short. */
class Controls {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  #layout = "";
  #container;
  #onInput;

  /**
   * @param {HTMLElement} container
   * @param {OnInput} onInput
   */
  constructor(container, onInput) {
    this.#container = container;
    this.#onInput = onInput;
  }

  /**
   * @param {FieldGroup[]} groups
   * @param {boolean} current False if a hand has moved on since these values were read.
   * @param {Set<string>} changed
   */
  show(groups, current, changed) {
    const layout = JSON.stringify(groups, (key, value) => (key === "value" ? 0 : value));
    const rebuilt = layout !== this.#layout;
    this.#layout = layout;
    if (rebuilt) this.#build(groups);
    for (const field of groups.flatMap((group) => group.fields)) {
      const control = this.#controls.get(field.id);
      if (current || rebuilt) control?.show(field);
      control?.element.classList.toggle("changed", changed.has(field.id));
    }
  }

  /** @param {FieldGroup[]} groups */
  #build(groups) {
    this.#controls.clear();
    const sets = groups.map(({ title, note, fields }) => {
      const set = element("fieldset", {}, element("legend", { class: "caption" }, title));
      if (note) set.append(element("p", { class: "note" }, note));
      for (const field of fields) {
        const control = new Control(field, this.#onInput);
        this.#controls.set(field.id, control);
        set.append(control.element);
      }
      return set;
    });
    const none = element("p", { class: "note" }, "There is nothing to set here.");
    this.#container.replaceChildren(...(sets.length > 0 ? sets : [none]));
  }
}
