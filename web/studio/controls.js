// Sliders and colour pickers for groups of fields.
/* global element */
/* exported Controls */
"use strict";

/**
 * @typedef {object} Listener
 * @property {(field: string, value: number | string, done: boolean) => void} set Is told of each
 *   move, and with `done` of the last.
 * @property {(reason: string) => void} refuse Is told of a box that was left with no number in it.
 */

/** One field's row. */
class Control {
  /** @type {HTMLInputElement[]} A picker, or a slider and its number. */
  #inputs = [];
  #text = element("code");
  #value = "";

  /**
   * @param {Field} field
   * @param {Listener} listener
   */
  constructor(field, listener) {
    const { id, label, kind, hint, help } = field;
    const name = element(
      "span",
      { class: "name", title: help ? `${label}: ${help}` : label },
      label,
    );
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
      /** @param {boolean} done */
      const send = (done) => {
        this.#showValue(input.value);
        listener.set(id, kind === "number" ? Number(input.value) : input.value, done);
      };
      if (input.type === "number") {
        this.#wireBox(input, () =>
          input.value ? send(true) : listener.refuse(`${label} takes a number`),
        );
      } else {
        input.oninput = input.onchange = ({ type }) => send(type === "change");
      }
    }
  }

  /**
   * While a box has `data-typing`, what it holds is the typist's, and is neither sent nor replaced.
   * @param {HTMLInputElement} box
   * @param {() => void} commit
   */
  #wireBox(box, commit) {
    /** @param {boolean} wanted */
    const finish = (wanted) => {
      if (!box.hasAttribute("data-typing")) return;
      box.removeAttribute("data-typing");
      if (wanted) commit();
      this.#showValue(this.#value);
    };
    box.oninput = () => box.toggleAttribute("data-typing", true);
    box.onchange = box.onblur = () => finish(true);
    box.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      finish(false);
    };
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
    this.#value = value;
    for (const input of this.#inputs) {
      if (input.value !== value && !input.hasAttribute("data-typing")) input.value = value;
    }
    this.#text.textContent = value;
  }
}

/** Its rows are kept for as long as the fields are the same ones, so a drag is never cut short. */
class Controls {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  #layout = "";
  #container;
  #listener;

  /**
   * @param {HTMLElement} container
   * @param {Listener} listener
   */
  constructor(container, listener) {
    this.#container = container;
    this.#listener = listener;
  }

  /**
   * @param {FieldGroup[]} groups
   * @param {boolean} current False if a hand has moved on since these values were read.
   * @param {Map<string, Edit>} undelivered By field; their controls keep what they were set to.
   */
  show(groups, current, undelivered) {
    const layout = JSON.stringify(groups, (key, value) =>
      key === "value" || key === "unsaved" ? 0 : value,
    );
    const rebuilt = layout !== this.#layout;
    this.#layout = layout;
    if (rebuilt) this.#build(groups);
    for (const field of groups.flatMap((group) => group.fields)) {
      const control = this.#controls.get(field.id);
      const { value } = undelivered.get(field.id) ?? field;
      if (current || rebuilt) control?.show(/** @type {Field} */ ({ ...field, value }));
      control?.element.classList.toggle("changed", field.unsaved || undelivered.has(field.id));
    }
  }

  /** @param {FieldGroup[]} groups */
  #build(groups) {
    this.#controls.clear();
    const sets = groups.map(({ title, note, fields }) => {
      const set = element("fieldset", {}, element("legend", { class: "caption" }, title));
      if (note) set.append(element("p", { class: "note" }, note));
      for (const field of fields) {
        const control = new Control(field, this.#listener);
        this.#controls.set(field.id, control);
        set.append(control.element);
      }
      return set;
    });
    const none = element("p", { class: "note" }, "There is nothing to set here.");
    this.#container.replaceChildren(...(sets.length > 0 ? sets : [none]));
  }
}
