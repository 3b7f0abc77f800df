// What is wrong, and what to do about it: refusals, the loader's errors, the design checks'
// findings, and drafts that cannot be saved as they stand.
import { h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { openDialog } from "../ui/popups.js";

/**
 * @typedef {import("../model/session.js").Session} Session
 * @typedef {import("../server/link.js").Problem} Problem
 */

const MOST_PROBLEMS = 100;

/**
 * @param {Problem[]} problems
 * @param {(problem: Problem) => void} visit
 */
function problemList(problems, visit) {
  const rows = problems.slice(0, MOST_PROBLEMS).map((problem) => {
    const { error, file, line, column, message, hint, source, from, length, check } = problem;
    const characters = [...source];
    const end = from + Math.max(length, 1);
    const meant = h("mark", {}, characters.slice(from, end).join("") || " ");
    const text = [characters.slice(0, from).join(""), meant, characters.slice(end).join("")];
    const place = line
      ? h("button.link", { onclick: () => visit(problem) }, `${file}:${line}:${column}`)
      : file;
    return h(
      "div.problem",
      {},
      h("p.where", {}, h("b", {}, check ?? (error ? "error" : "warning")), " ", place),
      h("p", {}, message),
      source && h("code", {}, text),
      hint && h("p.note", {}, hint),
    );
  });
  const more = problems.length - MOST_PROBLEMS;
  return [...rows, more > 0 && h("p.note", {}, `And ${more} more: anima check lists them all.`)];
}

/** @param {Session} session */
export function checksButton(session) {
  const { problems, findings } = session.news;
  const broken = problems.some(({ error }) => error);
  const found = [...problems.filter(({ error }) => !error), ...findings];
  const known = session.checked && !broken;
  const state = found.length > 0 ? "found" : known ? "clear" : "waiting";
  const waiting = broken ? "The checks run once the files load." : "The checks are running.";
  const onclick = () =>
    openDialog("Design checks", ({ close }) => {
      const rows = problemList(found, (problem) => {
        close();
        session.showLine(problem);
      });
      const none = h("p", {}, known ? "The design checks found nothing." : waiting);
      return [h("div", { id: "findings" }, found.length > 0 ? rows : none)];
    });
  const count = `${found.length} finding${found.length === 1 ? "" : "s"}`;
  const label = { found: count, clear: "Checks pass", waiting: "Checks" }[state];
  return h("button.checks", { id: "checks-summary", "data-state": state, onclick }, label);
}

/**
 * @param {Session} session
 * @param {import("../server/link.js").UnsavedFile} unsaved
 */
function draftNotice(session, { file, state, stamp, values, conflicts }) {
  /** @type {(label: string, route: string, body: object) => import("../ui/dom.js").View} */
  const button = (label, route, body) => {
    const options = { failure: route === "settle" ? "Not settled" : "Not discarded", urgent: true };
    const onclick = () => session.act(route, () => ({ file, stamp, ...body }), options);
    return h("button", { onclick }, label);
  };
  /** @type {(text: string, buttons: import("../ui/dom.js").View[]) => import("../ui/dom.js").View} */
  const row = (text, buttons) =>
    h("div.choice", { key: text, role: "group", "aria-label": text }, h("p", {}, text), buttons);
  if (state === "conflicting") {
    const rows = conflicts.map(({ id, message, options }) =>
      row(
        message,
        options.map((label, option) => button(label, "settle", { conflict: id, option })),
      ),
    );
    return h("div.notice", {}, h("p", {}, `${file} changed on disk. Choose what to keep.`), rows);
  }
  const cause =
    state === "missing"
      ? "is gone. Your unsaved changes are kept until it is back."
      : "has an error. Your unsaved changes are kept until it is mended.";
  return h(
    "div.notice",
    {},
    h("p", {}, `${file} ${cause}`),
    values.map((text, value) => row(text, [button("Discard it", "discard", { value })])),
    row("All of its changes", [button("Discard them", "discard", {})]),
  );
}

/** @param {Session} session */
export function noticesOf(session) {
  const { news, refusal, link, outbox, wanted } = session;
  const errors = news.problems.filter(({ error }) => error);
  // What is being typed has its errors in the text, and needs no list of what is kept.
  const typed = session.side === "toml" ? session.file : null;
  const held = news.drafts.filter(
    ({ file, state }) =>
      state !== "merged" || (file !== typed && errors.some((error) => error.file === file)),
  );
  const elsewhere = errors.filter(({ file }) => file !== typed);
  /** @type {(text: string, close?: () => void) => import("../ui/dom.js").View} */
  const notice = (text, close) =>
    h("div.notice.line", {}, h("p", {}, text), close && iconButton("close", "Dismiss", close));
  const inPlace = refusal?.field && (refusal.field === "dialog" || session.side === "properties");
  const lost = "The connection to the studio is lost. The page carries on when it is back.";
  return [
    ...[...session.notices].map(([topic, text]) => notice(text, () => session.notify(topic, ""))),
    !link.connected && notice(lost),
    outbox.stuck && notice(`Your changes are waiting: ${outbox.stuck}.`),
    news.trouble && notice(`${news.trouble}.`),
    refusal && !inPlace && notice(refusal.message, () => session.set({ refusal: null })),
    session.missing && notice(`There is no figure called “${wanted}”. It opens when it is back.`),
    errors.length > elsewhere.length &&
      notice("The text has an error. This is the last good picture."),
    elsewhere.length > 0 &&
      h(
        "div.notice",
        { id: "problems", key: "problems" },
        problemList(elsewhere, (at) => session.showLine(at)),
      ),
    ...held.map((file) => draftNotice(session, file)),
  ];
}
