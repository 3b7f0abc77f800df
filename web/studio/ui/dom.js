// Describes elements, and brings the page's own up to date with a description. An element that
// stays keeps its focus, its drag and what is being typed in it. Text only ever becomes text.

/**
 * `key` tells an element from its siblings, `on…` is a handler, `style` an object, and `shown` is
 * called with the element after each update. Anything else is an attribute.
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} View
 * @typedef {View | string} Child
 * @typedef {Child | false | null | undefined} Optional
 */

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "rect", "line", "polygon", "polyline"]);

const OWN_PROPS = new Set(["key", "value", "checked", "shown"]);

/** @type {WeakMap<Node, View>} */
const views = new WeakMap();

/** Inputs whose value is the user's for now, and is not replaced. */
export const held = new WeakSet();

/**
 * @param {string} tag With classes after dots, as in "button.small".
 * @param {Props} props
 * @param {...(Optional | Optional[])} children
 * @returns {View}
 */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  if (classes.length > 0) props.class = `${classes.join(" ")} ${props.class || ""}`.trim();
  if (name === "button") props.type = "button";
  return { tag: name, props, children: /** @type {Child[]} */ (children.flat().filter(Boolean)) };
}

/**
 * @param {any} element
 * @param {View} view
 */
function update(element, view) {
  const old = views.get(element)?.props ?? {};
  const had = views.get(element)?.children.length;
  views.set(element, view);
  const { props } = view;
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (value === old[name] || OWN_PROPS.has(name)) continue;
    if (name.startsWith("on")) element[name] = value || null;
    else if (name === "style") {
      for (const key of Object.keys({ ...old.style, ...value })) {
        if (old.style?.[key] !== value?.[key]) element.style.setProperty(key, value?.[key] ?? "");
      }
    } else if (value === undefined || value === null) element.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else element.setAttribute(name, value);
  }
  if (had || view.children.length > 0) render(element, view.children);
  if (!held.has(element)) {
    if ("value" in props && element.value !== String(props.value)) element.value = props.value;
    if ("checked" in props) element.checked = props.checked;
  }
  props.shown?.(element);
}

/** @param {Child | undefined} child */
const identity = (child) =>
  typeof child === "object" ? `${child.tag} ${child.props.key ?? child.props.class ?? ""}` : "";

/**
 * @param {Element} parent
 * @param {...(Optional | Optional[])} content
 */
export function render(parent, ...content) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = identity(views.get(node));
    if (!spare.get(id)?.push(node)) spare.set(id, [node]);
  }
  const children = /** @type {Child[]} */ (content.flat().filter(Boolean));
  const nodes = children.map((child) => spare.get(identity(child))?.shift() ?? create(child));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, i) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const child = children[i];
    if (typeof child !== "string") update(node, child);
    else if (node.textContent !== child) node.textContent = child;
  });
}

/**
 * @param {Child} child
 * @returns {ChildNode}
 */
function create(child) {
  if (typeof child === "string") return document.createTextNode("");
  if (!SVG_TAGS.has(child.tag)) return document.createElement(child.tag);
  return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element called ${id}`);
  return found;
}

/**
 * Whether a key is meant for a control that takes text.
 * @param {Event} event
 */
export function isTyping({ target }) {
  return (
    target instanceof Element &&
    target.matches("input:is([type=text], [type=search]), .CodeMirror *")
  );
}

/**
 * Runs the action for an event's key, if there is one, and then keeps the key from all others.
 * @param {KeyboardEvent} event
 * @param {Record<string, (() => unknown) | false | undefined>} actions
 */
export function onKeys(event, actions) {
  const action = !event.ctrlKey && !event.metaKey && actions[event.key];
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}
