// What the search box finds.
/* exported Search */
"use strict";

/**
 * Without case or accents, and with the quotes and dashes that a keyboard has.
 * @param {string} text
 */
function searchable(text) {
  return text
    .replace(/[‘’‚ʼ′´`]/g, "'")
    .replace(/[“”„″]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase();
}

class Search {
  /** @type {(string | number)[]} Digits alone are a number. */
  #words;

  /** @param {string} query */
  constructor(query) {
    const words = searchable(query).split(/\s+/).filter(Boolean);
    this.#words = words.map((word) =>
      /^#?\d+$/.test(word) ? Number(word.replace("#", "")) : word,
    );
  }

  /**
   * Every word must be found. A number is found whole, and not inside a longer one.
   * @param {Entry} entry
   */
  finds({ name, title, line, family, number }) {
    if (this.#words.length === 0) return true;
    const text = searchable(`${name} ${title} ${line} ${family}`);
    const numbers = [number, ...(text.match(/\d+/g) ?? []).map(Number)];
    return this.#words.every((word) =>
      typeof word === "number" ? numbers.includes(word) : text.includes(word),
    );
  }

  /**
   * Whether it asks for this figure by its own number, which puts the figure first.
   * @param {Entry} entry
   */
  names({ number }) {
    return number !== null && this.#words.includes(number);
  }
}
