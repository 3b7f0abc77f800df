// What is being looked at, kept after the # of the URL so that it works from file:// too.
/* exported readAddress, addressOf */
"use strict";

/**
 * Every field is empty by default. `reduce` is then the system's setting, and otherwise 1 or 0.
 * @typedef {Record<typeof ADDRESS_KEYS[number], string>} Address
 */

const ADDRESS_KEYS = /** @type {const} */ ([
  "q",
  "family",
  "rarity",
  "figure",
  "clip",
  "silhouette",
  "reduce",
]);

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const entries = ADDRESS_KEYS.map((key) => [key, fields.get(key) ?? ""]);
  return /** @type {Address} */ (Object.fromEntries(entries));
}

/** @param {Partial<Address>} address */
function addressOf(address) {
  return `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
}
