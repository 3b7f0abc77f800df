// The top bar: where things come from, the history, the checks, and the ways out.
import { create, kinds, save, travel } from "../model/commands.js";
import { h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { capitalised } from "../ui/widgets.js";
import { chooseFiles } from "./beginning.js";
import { browse } from "./browser.js";
import { openExport } from "./export.js";
import { checksButton } from "./notices.js";
import { showShortcuts } from "./shortcuts.js";

/** @typedef {import("../model/session.js").Session} Session */

/**
 * It says "Saved" only if the files hold all that the page shows.
 * @param {Session} session
 */
function saveLabel({ news, outbox, link, refusal, awaited, typing }) {
  if (news.drafts.length > 0 || outbox.busy || awaited > news.version || typing) return "Save";
  if (refusal?.message.startsWith("Not changed")) return "Not changed";
  if (!link.connected) return "Offline";
  return news.problems.some(({ error }) => error) ? "Not loaded" : "Saved";
}

/** @param {Session} session */
function discard(session) {
  session.outbox.clear();
  const then = () => session.set({ announcement: "Discarded. Undo brings it back." });
  session.act("discard", () => ({}), { failure: "Not discarded", urgent: true, then });
}

/** @param {Session} session */
export function barOf(session) {
  const { history, drafts, library } = session.news;
  const label = saveLabel(session);
  const makers = kinds().map((kind) => ({
    label: capitalised(kind),
    icon: kind,
    run: () => create(session, kind),
  }));
  /** @param {"undo" | "redo"} way */
  const traveller = (way) =>
    iconButton(way, capitalised(way), () => travel(session, way), {
      "aria-disabled": !history[way],
      title: `${capitalised(way)} ${history[way]}`,
    });
  const onNew = (/** @type {Event} */ event) => openMenu(event, makers);
  const title = drafts.map(({ file }) => file).join("\n");
  return [
    h("h1", { title: library }, "Anima", h("small", {}, library.split(/[/\\]/).at(-1))),
    h("button", { "aria-haspopup": "menu", onclick: onNew }, icon("add"), "New"),
    h("button", { onclick: () => browse(session, true) }, "Built-in library"),
    h("button", { onclick: () => chooseFiles(session) }, "Import"),
    h("span.rule"),
    traveller("undo"),
    traveller("redo"),
    h("span.spring"),
    checksButton(session),
    iconButton("help", "Keyboard shortcuts", showShortcuts),
    h("span.rule"),
    h("button", { onclick: () => openExport(session) }, "Export"),
    h("button", { disabled: label !== "Save", onclick: () => discard(session) }, "Discard"),
    h(
      "button.save",
      { id: "save", "data-state": label, title, onclick: () => save(session) },
      label,
    ),
  ];
}
