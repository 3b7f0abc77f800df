// Keeps one answer of the studio up to date, with at most one request under way.

/** @template T */
export class Latest {
  /** @type {T | null} */
  value = null;
  /** What `value` answers. */
  key = "";
  #wanted = "";
  #busy = false;
  #arrived;

  /** @param {() => void} arrived */
  constructor(arrived) {
    this.#arrived = arrived;
  }

  /** Whether `value` answers the last question. */
  get fresh() {
    return this.key === this.#wanted;
  }

  /**
   * Takes an answer that came unasked. One that is under way may still take its place.
   * @param {unknown} question
   * @param {T} value
   */
  give(question, value) {
    this.key = this.#wanted = JSON.stringify(question);
    this.value = value;
  }

  /**
   * Asks unless it has that answer, or is waiting for one; `arrived` is then expected to ask again.
   * A failure's answer is null.
   * @param {unknown} question
   * @param {() => Promise<T>} ask
   */
  want(question, ask) {
    const key = JSON.stringify(question);
    this.#wanted = key;
    if (key === this.key || this.#busy) return this.value;
    this.#busy = true;
    ask()
      .catch(() => null)
      .then((value) => {
        Object.assign(this, { value, key });
        this.#busy = false;
        this.#arrived();
      });
    return this.value;
  }
}
