// The page's side of the studio's server (src/studio/server).
/* global checkRevision */

/**
 * What has changed since the version that the page last had. A topic that has not is left out.
 * @typedef {object} News
 * @property {number} revision
 * @property {string} run Another run's news holds everything.
 * @property {number} version
 * @property {Entry[]} figures
 * @property {string[]} removed
 * @property {number} [load] The version of the last good load.
 * @property {Drawing | null} [take] In that load, if the news was asked with the query of a take.
 * @property {number} [texts] The version at which a file's text last changed.
 * @property {string[]} [files]
 * @property {Listed[]} [assets] All but the figures.
 * @property {Problem[]} [problems] The loader's.
 * @property {Problem[]} [findings] The design checks'.
 * @property {UnsavedFile[]} [drafts]
 * @property {number} [drafted] The version at which the drafts last changed.
 * @property {{undo: string, redo: string}} [history] Each is a label, or empty.
 * @property {string} [trouble] Why drafts are not safe on disk; empty if they are.
 * @property {string} [library] Tells this studio's library from any other.
 */

/** @typedef {{kind: string, name: string, file: string, builtin: boolean}} Listed */

/**
 * A file that has a draft (src/studio/draft/unsaved_file.hpp).
 * @typedef {object} UnsavedFile
 * @property {string} file
 * @property {"merged" | "conflicting" | "unparsable" | "missing"} state
 * @property {string} stamp Goes back with an answer about it.
 * @property {boolean} new Whether the file has yet to be made.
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

/** The studio is not running, or this page lacks its token. */
export class Undelivered extends Error {}

/** The studio has said no. */
export class Refused extends Error {
  /**
   * @param {string} reason
   * @param {number} version Of the news when it refused a change, and otherwise 0.
   */
  constructor(reason, version) {
    super(reason);
    this.version = version;
  }
}

/**
 * @param {string} route
 * @param {object} query
 */
export const urlOf = (route, query = {}) =>
  `api/${route}?${new URLSearchParams(Object.entries(query))}`;

/**
 * Gives the reply, or throws the server's reason.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function request(url, init) {
  const reply = await fetch(url, init).catch(() => null);
  if (reply?.ok) return reply;
  const reason = await reply?.text().catch(() => "");
  if (reason && reply?.status !== 403) {
    throw new Refused(reason, Number(reply?.headers.get("Anima-News-Version")));
  }
  throw new Undelivered(reason || "the studio does not answer");
}

/**
 * @param {string} route
 * @param {object} query
 */
export const get = async (route, query = {}) => (await request(urlOf(route, query))).json();

/** Null where the browser keeps nothing for pages. */
export const storage = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

/** Tells of "connection" when that is lost or back. */
export class Link extends EventTarget {
  connected = true;
  #token = new URLSearchParams(location.search).get("token") ?? "";

  /** Shares the address's token with this origin's other tabs, unless it is an earlier run's. */
  async keepToken() {
    if (!this.#token || !storage) return;
    const good = await this.post("greet").then(Boolean, () => false);
    if (good) storage.setItem("token", this.#token);
    this.#token = "";
    history.replaceState(null, "", location.pathname + location.hash);
  }

  /**
   * @param {string} route
   * @param {object} body A `Blob` is sent as it is.
   * @param {object} query
   */
  async post(route, body = {}, query = {}) {
    const token = this.#token || (storage?.getItem("token") ?? "");
    const headers = { "Anima-Token": token, "Content-Type": "application/octet-stream" };
    const bytes = body instanceof Blob ? body : JSON.stringify(body);
    // A browser finishes a small request even if the tab is closed meanwhile.
    const keepalive = route === "change" && typeof bytes === "string" && bytes.length < 16_000;
    const init = { method: "POST", headers, body: bytes, keepalive };
    return (await request(urlOf(route, query), init)).json();
  }

  /**
   * Hands over each piece of news, for as long as the page is open.
   * @template {object | null} Query
   * @param {() => Query} takeQuery
   * @param {(news: News, query: Query) => void} receive
   */
  async follow(takeQuery, receive) {
    let seen = { run: "", version: 0 };
    for (;;) {
      // A browser has six connections for all the tabs of a host, so a hidden one must not hold any.
      while (document.hidden && seen.run) {
        await new Promise((wake) => addEventListener("visibilitychange", wake, { once: true }));
      }
      const query = takeQuery();
      // After a failure it asks for everything, which is answered at once.
      const since = this.connected ? seen : { ...seen, version: 0 };
      /** @type {News | null} */
      const news = await get("news", { ...query, ...since }).catch(() => null);
      if (news) {
        checkRevision(news);
        receive(news, query);
        seen = { run: news.run, version: news.version };
      }
      if (this.connected !== Boolean(news)) {
        this.connected = Boolean(news);
        this.dispatchEvent(new Event("connection"));
      }
      if (!news) await new Promise((wake) => setTimeout(wake, 500));
    }
  }
}
