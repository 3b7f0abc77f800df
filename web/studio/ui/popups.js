// Dialogs and menus. Each gives the focus back to where it was.
import { h, onKeys, render } from "./dom.js";
import { icon, iconButton } from "./icons.js";

/** @typedef {import("./dom.js").Optional} Optional */

/** @param {string} className */
function openPopup(className) {
  const popup = document.body.appendChild(document.createElement("dialog"));
  popup.className = className;
  popup.onclose = () => popup.remove();
  popup.onkeydown = (event) => event.stopPropagation();
  popup.onpointerdown = ({ clientX, clientY }) => {
    const { left, right, top, bottom } = popup.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) popup.close();
  };
  return popup;
}

/**
 * @param {string} title
 * @param {(dialog: {close: () => void, update: () => void}) => Optional[]} content
 */
export function openDialog(title, content, className = "") {
  const popup = openPopup(`dialog ${className}`);
  const close = () => popup.close();
  const head = h("header", {}, h("h2", {}, title), iconButton("close", "Close", close));
  const update = () => render(popup, head, content({ close, update }));
  popup.ariaLabel = title;
  update();
  popup.showModal();
  popup.querySelector("input")?.select();
}

/**
 * Asks for a name, until `accept` takes it or the dialog is closed.
 * @param {string} title
 * @param {string} suggestion
 * @param {(name: string) => Promise<string>} accept Gives the reason if it refuses.
 */
export function askName(title, suggestion, accept, verb = "Create") {
  let name = suggestion;
  let refusal = "";
  openDialog(title, ({ close, update }) => {
    const submit = async () => {
      refusal = name.trim() ? await accept(name.trim()) : "It needs a name.";
      return refusal ? update() : close();
    };
    const box = h("input", {
      type: "text",
      autofocus: true,
      spellcheck: "false",
      value: name,
      oninput: (/** @type {any} */ { target }) => (name = target.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKeys(event, { Enter: submit }),
    });
    return [
      h("label.stack", {}, "Name", box),
      refusal && h("p.refusal", { role: "alert" }, refusal),
      h("footer", {}, h("button.primary", { onclick: submit }, verb)),
    ];
  });
}

/** @typedef {{label: string, icon?: string, hint?: string, run: () => unknown}} MenuItem */

/**
 * @param {Event} event Of the button that it hangs from.
 * @param {(MenuItem | false)[]} items
 */
export function openMenu(event, items) {
  const anchor = /** @type {HTMLElement} */ (event.currentTarget);
  const popup = openPopup("menu");
  /** @param {number} by */
  const step = (by) => {
    const buttons = [...popup.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === document.activeElement);
    buttons.at((at + by) % buttons.length)?.focus();
  };
  /** @param {MenuItem} item */
  const row = ({ label, icon: name, hint, run }) => {
    const onclick = () => {
      popup.close();
      run();
    };
    return h(
      "button",
      { role: "menuitem", onclick },
      name && icon(name),
      label,
      hint && h("small", {}, hint),
    );
  };
  /** @param {KeyboardEvent} key */
  const onkeydown = (key) => onKeys(key, { ArrowDown: () => step(1), ArrowUp: () => step(-1) });
  popup.ariaLabel = anchor.ariaLabel ?? anchor.textContent;
  render(
    popup,
    h(
      "div",
      { role: "menu", onkeydown },
      items.map((item) => item && row(item)),
    ),
  );
  popup.showModal();
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fits = bottom + popup.offsetHeight < innerHeight - 8;
  popup.style.left = `${Math.max(Math.min(left, innerWidth - popup.offsetWidth - 8), 8)}px`;
  popup.style.top = `${fits ? bottom + 4 : Math.max(top - popup.offsetHeight - 4, 8)}px`;
}
