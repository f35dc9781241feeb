/** How the four states are named and coloured, wherever they appear. */

import { data } from "./data.js";
import { h, icon } from "./dom.js";

/** @param {string} state */
export function look(state) {
  const found = data.states.find((entry) => entry.state === state);
  if (!found) throw new Error(`unknown state ${state}`);
  return found;
}

/** @param {string} state */
export function stateBadge(state) {
  const { tone, label } = look(state);
  return h("span", { class: "badge", "data-tone": tone }, icon(tone), label);
}

/** @param {string} type */
export function typeName(type) {
  return data.types[type] ?? type;
}
