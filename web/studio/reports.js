// The loader's errors, and the findings of the design checks.
/* global element, byId, plural */
/* exported Reports */
"use strict";

/** @param {Problem} problem */
function problemElement({ error, file, line, column, message, hint, source, from, length, check }) {
  const place = line ? `${file}:${line}:${column}` : file;
  const kind = check ?? (error ? "error" : "warning");
  const head = element("p", { class: "where" }, element("b", {}, kind), " ", place);
  const made = element("div", { class: "problem" }, head, element("p", {}, message));
  if (source) {
    const characters = [...source];
    const end = from + Math.max(length, 1);
    const meant = element("mark", {}, characters.slice(from, end).join("") || " ");
    const text = [characters.slice(0, from).join(""), meant, characters.slice(end).join("")];
    made.append(
      element("pre", {}, element("span", {}, String(line)), element("code", {}, ...text)),
    );
  }
  if (hint) made.append(element("p", { class: "hint" }, hint));
  return made;
}

/** @param {Problem[]} problems */
function problemList(problems) {
  const most = 100;
  const list = problems.slice(0, most).map(problemElement);
  const more = `And ${problems.length - most} more: anima check lists them all.`;
  return problems.length > most ? [...list, element("p", { class: "hint" }, more)] : list;
}

class Reports {
  /** @type {Problem[]} */
  #problems = [];
  /** @type {Problem[] | null} Null until the checks have run. */
  #findings = null;

  constructor() {
    const checks = byId("checks", HTMLDetailsElement);
    addEventListener("pointerdown", (event) => {
      if (!event.composedPath().includes(checks)) checks.open = false;
    });
    checks.onkeydown = (event) => {
      if (event.key !== "Escape" || !checks.open) return;
      event.stopPropagation();
      checks.open = false;
      byId("checks-summary", HTMLElement).focus();
    };
  }

  /** @param {News} news */
  receive({ problems, findings }) {
    if (!problems && !findings) return;
    this.#problems = problems ?? this.#problems;
    this.#findings = findings ?? this.#findings;
    const errors = this.#problems.filter((problem) => problem.error);
    if (problems) this.#showErrors(errors);
    const warnings = this.#problems.filter((problem) => !problem.error);
    this.#showFindings([...warnings, ...(this.#findings ?? [])], errors.length > 0);
  }

  /** @param {Problem[]} errors */
  #showErrors(errors) {
    const panel = byId("problems", HTMLElement);
    panel.hidden = errors.length === 0;
    panel.replaceChildren(...problemList(errors));
    document.body.classList.toggle("broken", errors.length > 0);
  }

  /**
   * @param {Problem[]} found
   * @param {boolean} broken
   */
  #showFindings(found, broken) {
    const known = this.#findings !== null && !broken;
    const summary = byId("checks-summary", HTMLElement);
    summary.dataset.state = found.length > 0 ? "found" : known ? "clear" : "waiting";
    summary.textContent =
      found.length > 0 ? plural(found.length, "finding") : known ? "Checks pass" : "Checks";
    const waiting = broken ? "The checks run once the files load." : "The checks are running.";
    const none = element("p", {}, known ? "The design checks found nothing." : waiting);
    byId("findings", HTMLElement).replaceChildren(...(found.length ? problemList(found) : [none]));
  }
}
