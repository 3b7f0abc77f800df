// Sends changed values to the studio, and saves or discards them.
/* global byId, setNotice, plural */
/* exported Editor */
"use strict";

/** Tells of "settled" when all that was asked for has been answered. */
class Editor extends EventTarget {
  /** Goes up with each value set, so that an answer from before it can be told. */
  serial = 0;
  /** @type {Set<string>} The fields that differ from their files. */
  changed = new Set();

  /** @type {Map<string, Edit>} A slider outruns the server, and only its latest value is sent. */
  #waiting = new Map();
  #queue = Promise.resolve();
  #unanswered = 0;
  /** @type {NonNullable<News["drafts"]>} */
  #drafts = [];
  /** @type {Edit[]} Those that a studio took with it when it ended. */
  #orphans = [];
  #link;

  /** @param {StudioLink} link */
  constructor(link) {
    super();
    this.#link = link;
    byId("save", HTMLElement).onclick = () => this.#save();
    byId("discard", HTMLElement).onclick = () => this.#post("Not discarded", "discard");
    byId("forget", HTMLElement).onclick = () => this.#forgetStale();
    byId("reapply", HTMLElement).onclick = () => {
      const edits = this.#staleEdits();
      this.#forgetStale();
      for (const edit of edits) this.set(edit);
    };
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      // A number that is being typed counts once it loses the focus.
      const focused = document.activeElement;
      if (focused instanceof HTMLInputElement && focused.type === "number") focused.blur();
      this.#save();
    });
  }

  get busy() {
    return this.#unanswered > 0;
  }

  /** Resolves once everything asked for so far has been answered. */
  get settled() {
    return this.#queue;
  }

  /** @param {Edit} edit */
  set(edit) {
    ++this.serial;
    const queued = this.#waiting.has(edit.field);
    this.#waiting.set(edit.field, edit);
    if (queued) return;
    this.#post("Not changed", "edit", () => {
      const latest = this.#waiting.get(edit.field);
      this.#waiting.delete(edit.field);
      return latest;
    });
  }

  /**
   * @param {News} news
   * @param {boolean} restarted
   */
  receive({ drafts }, restarted) {
    if (!drafts) return;
    if (restarted) this.#orphans.push(...this.#drafts.flatMap((draft) => draft.edits));
    this.#drafts = drafts;
    const live = drafts.filter((draft) => !draft.stale).flatMap((draft) => draft.edits);
    this.changed = new Set(live.map((edit) => edit.field));
    const count = drafts.flatMap((draft) => draft.edits).length;
    const save = byId("save", HTMLButtonElement);
    save.textContent = count > 0 ? `Save ${plural(count, "value")}` : "Saved";
    save.disabled = count === 0;
    save.title = drafts.map((draft) => draft.file).join("\n");
    byId("discard", HTMLElement).hidden = count === 0;
    this.#showStale();
  }

  #save() {
    this.#post("Not saved", "save");
  }

  #staleEdits() {
    const stale = this.#drafts.filter((draft) => draft.stale);
    return [...this.#orphans, ...stale.flatMap((draft) => draft.edits)];
  }

  #forgetStale() {
    this.#orphans = [];
    this.#showStale();
    this.#post("Not discarded", "discard?stale=true");
  }

  #showStale() {
    const edits = this.#staleEdits();
    const files = this.#drafts.filter((draft) => draft.stale).map((draft) => draft.file);
    const cause = files.length ? `${files.join(" and ")} changed on disk` : "The studio restarted";
    const values = edits.map(({ field, value }) => `${field.split("/").at(-1)} = ${value}`);
    byId("conflict", HTMLElement).hidden = edits.length === 0;
    byId("conflict-text", HTMLElement).textContent =
      `${cause}, so your unsaved values were set aside: ${values.join(", ")}.`;
  }

  /**
   * Requests go one at a time, in order.
   * @param {string} failure
   * @param {string} action
   * @param {() => object | undefined} body
   */
  #post(failure, action, body = () => ({})) {
    ++this.#unanswered;
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#link.post(action, body());
        setNotice("edit", "");
      } catch (error) {
        setNotice("edit", `${failure}: ${/** @type {Error} */ (error).message}.`);
      }
      if (--this.#unanswered === 0) this.dispatchEvent(new Event("settled"));
    });
  }
}
