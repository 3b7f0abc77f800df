// The page's side of the studio's server (src/studio/server/routes.cpp).
/* global setNotice, checkRevision, Take */
/* exported StudioLink */
"use strict";

/**
 * What has changed since the version that the page last had. A topic that has not is left out.
 * @typedef {object} News
 * @property {number} revision
 * @property {string} run Another run's news holds everything.
 * @property {number} version
 * @property {Entry[]} figures
 * @property {string[]} removed
 * @property {number} [load] The files have loaded anew.
 * @property {Problem[]} [problems]
 * @property {Problem[]} [findings]
 * @property {UnsavedFile[]} [drafts]
 * @property {string} [trouble] Why drafts are not safe on disk; empty if they are.
 * @property {string} [library] Tells this studio's library from any other.
 */

/** @typedef {{run: string, version: number}} Position */

/**
 * A file that has a draft (src/studio/draft/unsaved_file.hpp).
 * @typedef {object} UnsavedFile
 * @property {string} file
 * @property {"merged" | "conflicting" | "unparsable" | "missing"} state
 * @property {string} stamp Goes back with an answer about it.
 * @property {string[]} values
 * @property {{id: string, message: string, options: string[]}[]} conflicts
 */

/**
 * @typedef {object} Problem
 * @property {boolean} error
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} message
 * @property {string} hint
 * @property {string} source Of which `length` characters are meant, after the first `from`.
 * @property {number} from
 * @property {number} length
 * @property {string} [check]
 */

/** @typedef {{figure: string, field: string, value: number | string}} Edit */

/**
 * @typedef {{id: string, label: string, hint: string, help: string,
 *   editable: boolean, unsaved: boolean} & (
 *   {kind: "number", value: number, low: number, high: number, step: number} |
 *   {kind: "color" | "text", value: string})} Field
 * @typedef {{title: string, note: string, fields: Field[]}} FieldGroup
 * @typedef {{name: string, level: number, color: string | null}} PartRow
 */

/**
 * @typedef {object} Inspection
 * @property {string} place The file and line of the figure.
 * @property {string} toml
 * @property {PartRow[]} parts Each after its parent.
 * @property {[low: number, high: number][]} waveform
 * @property {Record<"figure" | "part" | "voice", FieldGroup[]>} groups
 */

/**
 * Tells of "news" after each piece, and of "connection" when that is lost.
 * @implements {Source}
 */
class StudioLink extends EventTarget {
  connected = false;
  #token = new URLSearchParams(location.search).get("token") ?? "";

  constructor() {
    super();
    // Storage shares the token with this origin's other tabs, so they can edit after a restart too.
    if (!this.#token) return;
    try {
      localStorage.setItem("token", this.#token);
      this.#token = "";
      history.replaceState(null, "", location.pathname + location.hash);
    } catch {
      // With storage switched off, the token stays in the address.
    }
  }

  /**
   * Hands over each piece of news, for as long as the page is open.
   * @param {(news: News, after: {restarted: boolean, resumed: boolean}) => void} receive
   */
  async follow(receive) {
    let seen = { run: "", version: 0 };
    for (;;) {
      // A browser has six connections for all the tabs of a host, so a hidden one must not hold any.
      while (document.hidden && seen.run) await this.#next(document, "visibilitychange");
      const { news, resumed } = await this.#news(seen);
      checkRevision(news);
      receive(news, { restarted: news.run !== seen.run, resumed });
      seen = { run: news.run, version: news.version };
      this.dispatchEvent(new Event("news"));
    }
  }

  /**
   * Slow motion is the engine's too: it is asked for more frames.
   * @param {Entry} entry
   * @param {TakeChoice} choice
   */
  async take(entry, { clip, reduced, speed = 1 }) {
    const query = { figure: entry.name, clip: clip ?? "", reduced, fps: 60 / speed };
    /** @type {Drawing} */
    const drawing = await this.#get("take", query);
    return new Take(drawing, drawing.takes[0]);
  }

  /** @param {Entry} entry */
  soundUrl(entry) {
    return this.#url("sound", { figure: entry.name, version: entry.sound });
  }

  /**
   * @param {string} figure
   * @param {string} part
   * @returns {Promise<Inspection>}
   */
  inspect(figure, part) {
    return this.#get("inspection", { figure, part });
  }

  /**
   * Gives the news that shows the outcome, or throws the server's reason. The error's cause is
   * "undelivered" if the studio is not running, or this page lacks its token.
   * @param {string} action
   * @param {object} body
   * @returns {Promise<Position>}
   */
  async post(action, body = {}) {
    const token = this.#token || (localStorage.getItem("token") ?? "");
    const headers = { "Anima-Token": token, "Content-Type": "application/json" };
    const sent = fetch(`api/${action}`, { method: "POST", headers, body: JSON.stringify(body) });
    const reply = await sent.catch(() => null);
    const text = await reply?.text().catch(() => null);
    if (reply?.ok && text) return JSON.parse(text);
    const cause = !text || reply?.status === 403 ? "undelivered" : "refused";
    throw new Error(text || "the studio does not answer", { cause });
  }

  /**
   * @param {typeof this | Document} target
   * @param {string} name
   */
  #next(target, name) {
    return new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
  }

  /**
   * @param {string} topic
   * @param {object} query
   */
  #url(topic, query) {
    return `api/${topic}?${new URLSearchParams(Object.entries(query))}`;
  }

  /**
   * Gives nothing if the connection fails, and throws the server's reason if it refuses.
   * @param {string} url
   */
  async #attempt(url) {
    const reply = await fetch(url).catch(() => null);
    const text = await reply?.text().catch(() => null);
    if (reply?.ok === false) throw new Error(`The studio says: ${text}.`);
    return text ? JSON.parse(text) : null;
  }

  /**
   * Outlasts a lost connection.
   * @param {string} topic
   * @param {object} query
   */
  async #get(topic, query) {
    for (;;) {
      const data = await this.#attempt(this.#url(topic, query));
      if (data) return data;
      await this.#next(this, "news");
    }
  }

  /**
   * @param {Position} seen
   * @returns {Promise<{news: News, resumed: boolean}>}
   */
  async #news(seen) {
    // After a failure it asks for everything, which is answered at once.
    for (let query = seen; ; query = { ...seen, version: 0 }) {
      const news = await this.#attempt(this.#url("news", query)).catch(() => null);
      const lost = "The connection to the studio is lost. This page carries on once it runs again.";
      setNotice("connection", news ? "" : lost);
      const resumed = !this.connected;
      this.connected = news !== null;
      if (news) return { news, resumed };
      this.dispatchEvent(new Event("connection"));
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
}
