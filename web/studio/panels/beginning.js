// The ways to begin: what an empty folder says, and importing a file that is chosen or dropped.
import { create } from "../model/commands.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { browse } from "./browser.js";

/** @typedef {import("../model/session.js").Session} Session */

/**
 * @param {Session} session
 * @param {Iterable<File>} files
 */
async function importFiles(session, files) {
  session.notify("import", "");
  const notes = [];
  for (const file of [...files]) {
    const reply = await session.act("import", () => file, {
      failure: "Not imported",
      urgent: true,
      query: { upload: file.name },
      then: ({ figure }) => session.open(figure),
    });
    if (!reply) notes.push(session.refusal?.message);
    else if (reply.omissions.length > 0) notes.push(`${file.name}: ${reply.omissions.join("; ")}.`);
    session.set({ refusal: null, announcement: reply ? `Imported ${reply.figure}` : "" });
  }
  session.notify("import", notes.join("\n"));
}

/** @param {Session} session */
export function chooseFiles(session) {
  const chooser = document.createElement("input");
  Object.assign(chooser, { type: "file", multiple: true, accept: ".svg,.svgz,.json,.lottie,.tgs" });
  chooser.onchange = () => importFiles(session, chooser.files ?? []);
  chooser.click();
}

/** @param {Session} session */
export function acceptDrops(session) {
  /** @param {DragEvent} event */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") importFiles(session, event.dataTransfer.files);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, follow, true);
  }
}

/** @param {Session} session */
export function welcomeOf(session) {
  if (!session.news.load || session.figures.size > 0) return null;
  /** @type {[picture: string, title: string, line: string, onclick: () => void][]} */
  const ways = [
    ["figure", "Make a figure", "Build it from shapes.", () => create(session, "figure")],
    ["duplicate", "Copy a built-in one", "Start from a finished one.", () => browse(session, true)],
    ["path", "Import art", "Drop an SVG or a Lottie file here.", () => chooseFiles(session)],
  ];
  const buttons = ways.map(([picture, title, line, onclick]) =>
    h("button.way", { onclick }, icon(picture), h("b", {}, title), h("small", {}, line)),
  );
  return h(
    "div",
    {},
    h("h2", {}, "This library has no figures yet."),
    h("div.ways", {}, buttons),
    h("p.note", {}, "Save writes what you make as TOML. Until then it is kept as a draft."),
  );
}
