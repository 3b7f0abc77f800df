// Sends changes to the studio one at a time, in order. What cannot be delivered waits, and outlasts
// the tab.
import { Refused, storage, Undelivered } from "./link.js";

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {() => object | null} body Asked for when its turn comes; null sends nothing.
 * @property {string} [gesture] It takes the place of a job of that gesture that is still waiting.
 * @property {object} [query]
 * @property {(reply: any) => void} [done] Is told before the next job's body is asked for.
 * @property {(reason: string, version?: number) => void} [refused] As `Refused` has them.
 * @property {boolean} [urgent] It is refused if it cannot be delivered now.
 */

export class Outbox {
  /** Why the first job could not be delivered; empty if nothing is stuck. */
  stuck = "";
  /** The library that the studio follows. */
  library = "";
  /** @type {(Job & {library: string})[]} */
  #jobs = [];
  #sending = false;
  #link;
  #changed;

  /**
   * @param {import("./link.js").Link} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.#link = link;
    this.#changed = changed;
    // Another tab may have passed on a new run's token.
    addEventListener("storage", () => this.resume());
    addEventListener("pagehide", () => {
      // What is being typed in a box counts once the box loses the focus.
      document.activeElement?.dispatchEvent(new Event("blur"));
      this.#park();
    });
  }

  get busy() {
    return this.#jobs.length > 0;
  }

  /** @param {Job} job */
  send(job) {
    if (job.urgent && this.stuck) return job.refused?.(this.stuck);
    const last = this.#jobs.length > Number(this.#sending) ? this.#jobs.at(-1) : undefined;
    if (job.gesture && last?.gesture === job.gesture) this.#jobs.pop();
    this.#jobs.push({ ...job, library: this.library });
    this.#changed();
    this.resume();
  }

  /** Forgets what could not be delivered. */
  clear() {
    if (!this.stuck) return;
    this.#jobs.splice(Number(this.#sending));
    this.stuck = "";
    this.#changed();
  }

  async resume() {
    if (this.#sending) return;
    this.#unpark();
    this.#sending = true;
    // A studio of another library may have taken the port.
    while (this.#jobs[0]?.library === this.library && (await this.#deliver(this.#jobs[0]))) {
      this.#jobs.shift();
      this.stuck = "";
      this.#changed();
    }
    this.#sending = false;
  }

  /**
   * False if it must be tried again.
   * @param {Job} job
   */
  async #deliver(job) {
    try {
      const body = job.body();
      const reply = body && (await this.#link.post(job.route, body, job.query));
      job.done?.(reply);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (error instanceof Undelivered && !job.urgent) {
        this.stuck = message;
        const late = this.#jobs.filter(({ urgent }) => urgent);
        this.#jobs = this.#jobs.filter(({ urgent }) => !urgent);
        for (const each of late) each.refused?.(message);
        this.#changed();
        return false;
      }
      job.refused?.(message, error instanceof Refused ? error.version : 0);
    }
    return true;
  }

  #park() {
    // A change that is on its way needs no keeping. Typing is large, and may be sent twice.
    const safe = this.#sending && !this.stuck && this.#jobs[0]?.route !== "retype";
    const waiting = this.#jobs.splice(Number(safe));
    for (const { route, body, library, urgent } of waiting) {
      const key = `unsent ${library}`;
      const kept = JSON.parse(storage?.getItem(key) ?? "[]");
      if (!urgent) storage?.setItem(key, JSON.stringify([...kept, { route, body: body() }]));
    }
  }

  #unpark() {
    const key = `unsent ${this.library}`;
    const kept = JSON.parse(storage?.getItem(key) ?? "[]");
    if (kept.length === 0) return;
    storage?.removeItem(key);
    for (const { route, body } of kept) {
      this.#jobs.push({
        route,
        body: () => body,
        library: this.library,
        refused: this.refusedLate,
      });
    }
  }

  /** @type {(reason: string) => void} Is told if a closed tab's job is refused. */
  refusedLate = () => {};
}
