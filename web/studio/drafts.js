// Shows each draft that cannot be saved as it stands, and lets a person settle or discard it.
/* global element, byId, setNotice */
/* exported Drafts */
"use strict";

class Drafts {
  /** @type {UnsavedFile[]} */
  #files = [];
  /** @type {Set<string>} */
  #filesWithErrors = new Set();
  #shown = "";
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** @param {News} news */
  receive({ drafts, problems, trouble }) {
    if (trouble !== undefined) setNotice("drafts", trouble && `${trouble}.`);
    this.#files = drafts ?? this.#files;
    if (problems) {
      this.#filesWithErrors = new Set(problems.filter((p) => p.error).map((p) => p.file));
    }
    const held = this.#files.filter(
      ({ file, state }) => state !== "merged" || this.#filesWithErrors.has(file),
    );
    const shown = JSON.stringify(held);
    if (shown === this.#shown) return;
    // What Save last said of these files is out of date.
    if (this.#shown) this.#editor.forgetFailure();
    this.#shown = shown;
    const panel = byId("conflict", HTMLElement);
    const focused = panel.contains(document.activeElement);
    panel.replaceChildren(...held.map((file) => this.#section(file)));
    panel.hidden = held.length === 0;
    if (focused) (panel.hidden ? byId("title", HTMLElement) : panel).focus({ preventScroll: true });
  }

  /** @param {UnsavedFile} unsaved */
  #section({ file, state, stamp, values, conflicts }) {
    if (state === "conflicting") {
      const rows = conflicts.map(({ id, message, options }) => {
        const buttons = options.map((label, option) =>
          this.#button(label, "Not settled", "settle", { file, stamp, conflict: id, option }),
        );
        return this.#row(message, buttons);
      });
      return this.#list(`${file} changed on disk. Choose what to keep.`, rows);
    }
    const rows = values.map((text, value) =>
      this.#row(text, [
        this.#button("Discard it", "Not discarded", "discard", { file, stamp, value }),
      ]),
    );
    if (values.length !== 1) {
      const all = this.#button("Discard them", "Not discarded", "discard", { file, stamp });
      rows.push(this.#row("", [all]));
    }
    const cause =
      state === "missing"
        ? "is gone. Your unsaved values are kept until it is back."
        : "has an error. Your unsaved values are kept until it is mended.";
    return this.#list(`${file} ${cause}`, rows);
  }

  /**
   * @param {string} heading
   * @param {HTMLElement[]} rows
   */
  #list(heading, rows) {
    return element("div", {}, element("p", {}, heading), element("ul", {}, ...rows));
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  #row(text, buttons) {
    const group = element("div", { class: "row", role: "group", "aria-label": text }, ...buttons);
    return element("li", {}, element("p", {}, text), group);
  }

  /**
   * @param {string} label
   * @param {string} failure
   * @param {string} action
   * @param {object} body
   */
  #button(label, failure, action, body) {
    const button = element("button", { type: "button", class: "small" }, label);
    button.onclick = () => this.#editor.request(failure, action, body);
    return button;
  }
}
