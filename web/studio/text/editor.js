// The TOML itself, in CodeMirror. Each keystroke goes into the draft, whether the text loads or not,
// and the cursor and the selection follow each other.
import { get } from "../server/link.js";
import { byId, h, render } from "../ui/dom.js";
import { newGesture } from "../ui/drag.js";
import { choice } from "../ui/widgets.js";
import { commonEnds, retyped, withLineFeeds } from "./lines.js";

/**
 * One file in the editor.
 * @typedef {object} Sheet
 * @property {string} file
 * @property {any} doc
 * @property {string} base The text that the studio last had, from which the typing started.
 * @property {string} seen The news that `base` answers.
 * @property {number} edits How many times it has been typed in.
 * @property {number} sent How many of those the studio has.
 * @property {string} refusal Why the studio did not take the rest.
 */

const { CodeMirror } = /** @type {any} */ (window);

/** Typing is undone in runs, which end at a pause of so many milliseconds. */
const PAUSE = 800;

export class TomlEditor {
  #element = byId("toml");
  /** @type {any} Made when it is first shown. */
  #editor;
  /** @type {Map<string, Sheet>} */
  #sheets = new Map();
  #run = { gesture: "", until: 0 };
  #fetching = false;
  /** The selection that the text was last scrolled to. */
  #followed = "";
  /** @type {{of: unknown[], clear: (() => void)[]}} */
  #marks = { of: [], clear: [] };
  #session;

  /** @param {import("../model/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  picker() {
    const session = this.#session;
    const { files } = session.news;
    if (session.side !== "toml" || !files.includes(session.file)) return null;
    const { start } = commonEnds(
      files[0],
      files.reduce((a, b) => a.slice(0, commonEnds(a, b).start)),
    );
    const folder = files[0].slice(0, start).replace(/[^/\\]*$/, "").length;
    /** @type {[string, string][]} */
    const options = files.map((file) => [file, file.slice(folder)]);
    return choice("File", session.file, options, (file) => session.set({ file }));
  }

  update() {
    const session = this.#session;
    const { selected, news } = session;
    const wasHidden = this.#element.hidden;
    this.#element.hidden = session.side !== "toml";
    if (this.#element.hidden) return;
    const moved =
      selected && selected.id !== this.#followed && !session.line && !this.#editor?.hasFocus();
    if (moved && selected.editable) session.file = selected.asset.file;
    if (!news.files.includes(session.file)) session.file = news.files[0] ?? "";
    const sheet = this.#sheet(session.file);
    const editor = (this.#editor ??= this.#create());
    byId("editor").hidden = !session.file;
    if (editor.getDoc() !== sheet.doc) editor.swapDoc(sheet.doc);
    else if (wasHidden) editor.refresh();
    editor.setOption("readOnly", !sheet.seen);
    render(byId("toml-note"), this.#note(sheet));
    this.#fetch(sheet);
    if (!sheet.seen) return;
    this.#mark(sheet);
    if (session.line) {
      editor.setCursor(session.line.line - 1, Math.max(session.line.column - 1, 0));
      editor.scrollIntoView(null, 120);
      editor.focus();
      session.line = null;
    } else if (moved && selected.asset.file === sheet.file) {
      editor.scrollTo(0, editor.heightAtLine(selected.lines[0] - 1, "local") - 60);
    }
    this.#followed = selected?.id ?? "";
  }

  /** @param {string} file */
  #sheet(file) {
    const doc = this.#sheets.get(file)?.doc ?? new CodeMirror.Doc("", "toml");
    const sheet = this.#sheets.get(file) ?? {
      file,
      doc,
      base: "",
      seen: "",
      edits: 0,
      sent: 0,
      refusal: "",
    };
    this.#sheets.set(file, sheet);
    return sheet;
  }

  #create() {
    const editor = CodeMirror(byId("editor"), {
      lineNumbers: true,
      lineWrapping: true,
      dragDrop: false,
      theme: "anima",
      undoDepth: 0,
      inputStyle: "contenteditable",
      screenReaderLabel: "TOML text",
      extraKeys: { Tab: false, "Shift-Tab": false },
    });
    /** @type {(editor: unknown, changes: {origin: string}[]) => void} */
    const changed = (_, changes) => {
      if (changes.some(({ origin }) => origin !== "studio"))
        this.#send(this.#sheet(this.#session.file));
    };
    editor.on("changes", changed);
    // A click moves the cursor before it gives the focus.
    editor.on("cursorActivity", () =>
      queueMicrotask(() => editor.hasFocus() && this.#followCursor()),
    );
    return editor;
  }

  #followCursor() {
    const session = this.#session;
    const { scene, file, news } = session;
    // While the text is ahead of the scene, its lines are not the scene's.
    if (!session.settled || news.problems.some(({ error }) => error)) return;
    const place = scene.placeAt(file, this.#editor.getCursor().line + 1);
    if (!place || place.id === session.selected?.id) return;
    session.select(place.address);
    if (place.asset.kind === "clip" && scene.rig?.clips.includes(place.asset.name)) {
      session.set({ clip: place.asset.name });
    }
  }

  /** @param {Sheet} sheet */
  async #send(sheet) {
    const session = this.#session;
    if (performance.now() > this.#run.until) this.#run.gesture = newGesture();
    this.#run.until = performance.now() + PAUSE;
    const { gesture } = this.#run;
    ++sheet.edits;
    let going = { base: "", sent: 0 };
    const body = () => {
      going = { base: retyped(sheet.base, sheet.doc.getValue()), sent: sheet.edits };
      return { file: sheet.file, base: sheet.base, text: going.base, gesture };
    };
    const then = () => Object.assign(sheet, going, { refusal: "" });
    if (await session.act("retype", body, { gesture, then })) return;
    sheet.refusal = session.refusal?.message ?? "";
  }

  /**
   * Takes the studio's text, unless that would lose typing.
   * @param {Sheet} sheet
   */
  async #fetch(sheet) {
    const session = this.#session;
    const { run, texts } = session.news;
    const seen = `${run} ${texts}`;
    const { file, edits, doc } = sheet;
    if (!file || this.#fetching || sheet.seen === seen || sheet.sent !== edits) return;
    this.#fetching = true;
    const reply = await get("text", { file }).catch(() => null);
    this.#fetching = false;
    if (typeof reply?.text !== "string") return;
    if (sheet.edits === edits) {
      const [old, fresh] = [doc.getValue(), withLineFeeds(reply.text)];
      const { start, end } = commonEnds(old, fresh);
      const span = [start, old.length - end].map((index) => doc.posFromIndex(index));
      if (old !== fresh)
        doc.replaceRange(fresh.slice(start, fresh.length - end), ...span, "studio");
      if (!sheet.seen) doc.setCursor(0, 0);
      Object.assign(sheet, { base: reply.text, seen });
    }
    session.changed();
  }

  /** @param {Sheet} sheet */
  #note(sheet) {
    const session = this.#session;
    if (!sheet.file) return h("p.note", {}, "There is no file yet. Make a figure to start one.");
    if (!sheet.refusal) {
      return (
        session.selected?.editable === false &&
        h(
          "p.note",
          {},
          `${session.selected.asset.name} is built in, so it is in none of your files.`,
        )
      );
    }
    const keepMine = async () => {
      sheet.base = (await get("text", { file: sheet.file })).text ?? "";
      this.#send(sheet);
    };
    const dropMine = () => {
      Object.assign(sheet, { sent: sheet.edits, seen: "stale", refusal: "" });
      session.set({ refusal: null });
    };
    const buttons = [
      h("button", { onclick: keepMine }, "Keep my text"),
      h("button", { onclick: dropMine }, "Take the file’s"),
    ];
    return h("div.choice", {}, h("p.refusal", {}, sheet.refusal), buttons);
  }

  /**
   * Each problem under its line, and a bar beside the lines of what is selected.
   * @param {Sheet} sheet
   */
  #mark({ file, doc, seen }) {
    const { news, selected } = this.#session;
    const [first, last] =
      selected?.asset.file === file && selected.parent ? selected.lines : [1, 0];
    const of = [doc, seen, news.problems, news.findings, first, last];
    if (of.every((each, i) => each === this.#marks.of[i])) return;
    const broken = news.problems.some(({ error }) => error);
    const problems = [...news.problems, ...(broken ? [] : news.findings)].filter(
      (each) => each.file === file,
    );
    this.#editor.operation(() => {
      for (const clear of this.#marks.clear) clear();
      this.#marks = { of, clear: [] };
      for (
        let line = first - 1;
        !broken && line < Math.min(last, first + 200, doc.lineCount());
        ++line
      ) {
        const handle = doc.addLineClass(line, "background", "chosen");
        this.#marks.clear.push(() => doc.removeLineClass(handle, "background", "chosen"));
      }
      for (const { error, line, column, length, message, hint } of problems.slice(0, 50)) {
        const at = Math.min(Math.max(line, 1), doc.lineCount()) - 1;
        const className = error ? "fault" : "finding";
        const note = Object.assign(document.createElement("p"), {
          className: `under ${className}`,
          role: "alert",
        });
        note.textContent = hint ? `${message}; ${hint}` : message;
        const characters = [...doc.getLine(at)];
        const span = [column - 1, column - 1 + Math.max(length, 1)].map((count) => ({
          line: at,
          ch: characters.slice(0, count).join("").length,
        }));
        for (const made of [doc.addLineWidget(at, note), doc.markText(...span, { className })]) {
          this.#marks.clear.push(() => made.clear());
        }
      }
    });
  }
}
