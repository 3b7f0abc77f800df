// Sends changed values to the studio, saves or discards them, and keeps the Save button truthful.
/* global byId, setNotice, plural */
/* exported Editor */
"use strict";

/** Tells of "settled" when all that was asked for has been answered. */
class Editor extends EventTarget {
  /** Goes up with each value set, so that an answer from before it can be told. */
  serial = 0;
  /** @type {Map<string, Edit>} By field, those that the studio has not been there to take. */
  undelivered = new Map();

  /** @type {Map<string, Edit>} A slider outruns the server, and only its latest value is sent. */
  #waiting = new Map();
  #queue = Promise.resolve();
  #unanswered = 0;
  /** How many requests have failed. */
  #failures = 0;
  /** Whether the last value that was set was refused. */
  #refused = false;
  /** @type {Position} The news that shows the outcome of the last request. */
  #awaited = { run: "", version: 0 };
  /** @type {Position} */
  #seen = { run: "", version: 0 };
  /** @type {UnsavedFile[]} */
  #drafts = [];
  /** The library that the studio follows, and the one that the last value was meant for. */
  #library = "";
  #editedLibrary = "";
  #broken = false;
  #link;

  /** @param {StudioLink} link */
  constructor(link) {
    super();
    this.#link = link;
    byId("save", HTMLElement).onclick = () => this.#save();
    byId("discard", HTMLElement).onclick = () => {
      this.undelivered.clear();
      this.request("Not discarded", "discard");
    };
    addEventListener("keydown", (event) => this.#onKey(event));
    for (const name of ["input", "focusout", "keyup"])
      addEventListener(name, () => this.showState());
    link.addEventListener("connection", () => this.showState());
    // Another tab has passed on a new run's token.
    addEventListener("storage", () => this.#redeliver());
    addEventListener("beforeunload", (event) => {
      if (this.undelivered.size > 0 || this.#typing) event.preventDefault();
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
    if (this.#library !== this.#editedLibrary) this.undelivered.clear();
    this.#editedLibrary = this.#library;
    const queued = this.#waiting.has(edit.field);
    this.#waiting.set(edit.field, edit);
    if (queued) return;
    this.#enqueue("Not changed", async () => {
      const latest = this.#waiting.get(edit.field) ?? edit;
      this.#waiting.delete(edit.field);
      this.undelivered.delete(edit.field);
      try {
        await this.#post("edit", latest);
      } catch (error) {
        this.#refused = /** @type {Error} */ (error).cause !== "undelivered";
        if (!this.#refused) this.undelivered.set(edit.field, latest);
        throw error;
      }
    });
  }

  /**
   * Refuses a value that the page itself cannot read.
   * @param {string} reason
   */
  refuse(reason) {
    this.#enqueue("Not changed", async () => {
      this.#refused = true;
      throw new Error(reason);
    });
  }

  /**
   * @param {string} failure Begins the notice if the studio refuses.
   * @param {string} action
   * @param {object} body
   */
  request(failure, action, body = {}) {
    this.#enqueue(failure, () => this.#post(action, body));
  }

  /** Takes away the notice of the last failure, once what it was about has left the screen. */
  forgetFailure() {
    if (this.undelivered.size > 0) return;
    this.#refused = false;
    setNotice("edit", "");
    this.showState();
  }

  /**
   * @param {News} news
   * @param {boolean} resumed Whether it is the first since the connection was lost.
   */
  receive({ run, version, drafts, problems, library }, resumed) {
    this.#seen = { run, version };
    this.#drafts = drafts ?? this.#drafts;
    this.#broken = problems?.some((problem) => problem.error) ?? this.#broken;
    this.#library = library ?? this.#library;
    if (resumed) this.#redeliver();
    this.showState();
  }

  /** The button says "Saved" only when the files are known to hold what the page shows. */
  showState() {
    const count = this.#drafts.flatMap((draft) => draft.values).length;
    const behind =
      this.#awaited.run === this.#seen.run && this.#awaited.version > this.#seen.version;
    const unsaved = this.#drafts.length > 0 || this.undelivered.size > 0;
    const savable = unsaved || this.busy || behind || this.#typing;
    let label = "Saved";
    if (savable) label = count > 0 ? `Save ${plural(count, "value")}` : "Save";
    else if (!this.#link.connected) label = "Offline";
    else if (this.#refused) label = "Not changed";
    else if (this.#broken) label = "Not loaded";
    const save = byId("save", HTMLButtonElement);
    if (save.textContent !== label) save.textContent = label;
    save.disabled = !savable;
    save.title = this.#drafts.map((draft) => draft.file).join("\n");
    byId("discard", HTMLElement).hidden = !unsaved;
  }

  get #typing() {
    return document.querySelector("input[data-typing]") !== null;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    // A number that is being typed counts once it loses the focus.
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement && focused.type === "number") {
      focused.blur();
      focused.focus();
    }
    this.#save();
  }

  #redeliver() {
    // A studio of another library may have taken the port.
    if (this.#library !== this.#editedLibrary) return;
    for (const edit of this.undelivered.values()) {
      if (!this.#waiting.has(edit.field)) this.set(edit);
    }
  }

  /** If a value that was on its way fails, nothing is saved, and the notice of that stays. */
  #save() {
    const failures = this.#failures;
    this.#redeliver();
    this.#enqueue("Not saved", async () => {
      const nothingToSave = this.#refused && this.#drafts.length === 0;
      if (this.#failures === failures && !nothingToSave) await this.#post("save", {});
    });
  }

  /**
   * @param {string} action
   * @param {object} body
   */
  async #post(action, body) {
    this.#awaited = await this.#link.post(action, body);
    this.forgetFailure();
  }

  /**
   * Requests go one at a time, in order.
   * @param {string} failure
   * @param {() => Promise<void>} send
   */
  #enqueue(failure, send) {
    ++this.#unanswered;
    this.showState();
    this.#queue = this.#queue.then(async () => {
      try {
        await send();
      } catch (error) {
        ++this.#failures;
        setNotice("edit", `${failure}: ${/** @type {Error} */ (error).message}.`);
      }
      --this.#unanswered;
      this.showState();
      if (!this.busy) this.dispatchEvent(new Event("settled"));
    });
  }
}
