// Making and finding elements. Text from a library only ever becomes text nodes and attributes.
/* exported element, svgElement, byId, setNotice, plural */
"use strict";

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} made
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function furnish(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
function svgElement(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}`);
  return found;
}

/**
 * Shows a message over the page, in place of the last one on that topic. Empty text takes it away.
 * @param {string} topic
 * @param {string} text
 */
function setNotice(topic, text) {
  const notices = byId("notices", HTMLElement);
  const old = notices.querySelector(`[data-topic="${topic}"]`);
  if (old?.textContent === text) return;
  old?.remove();
  if (text) notices.append(element("p", { class: "notice", "data-topic": topic }, text));
}

/**
 * @param {number} count
 * @param {string} one
 */
function plural(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
