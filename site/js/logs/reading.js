/** How a log is read: what was detected, and the controls that overrule it. */

import { fill, find, h } from "../dom.js";
import { offer } from "./table.js";

/**
 * @typedef {object} Layout
 * @property {string} file
 * @property {string} description
 * @property {string[]} columns
 * @property {Record<string, string>} mapping The column in use for each purpose.
 * @property {Record<string, string>} roles Each speaker's role, or "" if it is unknown.
 * @property {string} skipped
 */

/** Each purpose of a column, and its menu. */
const MENUS = { instruction: "column", thread: "thread", role: "role", time: "time" };
const ROLES = { user: "User", assistant: "Assistant", system: "System", tool: "Tool" };
const MOST_LISTED = 12;

export class Reading {
  #choices = find("#logs-choices", HTMLFormElement);
  #speakers = find("#logs-roles", HTMLFormElement);
  /** @type {Map<string, string>} */
  #roles = new Map();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#choices.addEventListener("change", onChange);
    this.#speakers.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement)) return;
      if (target.value) this.#roles.set(target.name, target.value);
      else this.#roles.delete(target.name);
      onChange();
    });
  }

  reset() {
    this.#choices.reset();
    this.#roles.clear();
    fill(this.#speakers);
  }

  /** The engine's `Choices`. */
  get choices() {
    const form = new FormData(this.#choices);
    const columns = Object.entries(MENUS).map(([purpose, menu]) => [purpose, form.get(menu)]);
    return {
      format: form.get("format") || null,
      encoding: form.get("encoding") || null,
      columns: Object.fromEntries(columns.filter(([, column]) => column)),
      roles: Object.fromEntries(this.#roles),
      last_turn: form.has("last_turn"),
    };
  }

  /** @param {Layout[]} layouts */
  draw(layouts) {
    find("#logs-reading").hidden = false;
    const read = layouts.filter(({ skipped }) => !skipped);
    const listed = [...read, ...layouts.filter(({ skipped }) => skipped)].slice(0, MOST_LISTED);
    const items = listed.map(({ file, description }) =>
      h(
        "li",
        {},
        h("strong", {}, h("bdi", {}, file)),
        description && h("span", { class: "muted" }, ` · ${withoutFlags(description)}`),
      ),
    );
    const more = layouts.length - listed.length;
    fill(find("#logs-layouts"), items, more > 0 && h("li", {}, `And ${more} more.`));
    const columns = [...new Set(layouts.flatMap((layout) => layout.columns))];
    for (const [purpose, menu] of Object.entries(MENUS)) {
      const none = menu === "column" ? [] : [["none", "None"]];
      offer(menu, [...columns.map((name) => [name, name]), ...none]);
      const used = !this.choices.columns[purpose] && read[0]?.mapping[purpose];
      fill(find(`#logs-${menu} option`), used ? `${used} (found)` : "Detect");
    }
    this.#drawSpeakers(new Map(layouts.flatMap((layout) => Object.entries(layout.roles))));
  }

  /** @param {Map<string, string>} roles */
  #drawSpeakers(roles) {
    const others = [...roles.values()].filter((role) => !role).length > 1 || this.#roles.has("*");
    const names = [...roles.keys()].slice(0, MOST_LISTED * 2);
    const fields = [...names, ...(others ? ["*"] : [])].map((name) => {
      const chosen = this.#roles.get(name) ?? roles.get(name) ?? "";
      const options = Object.entries(ROLES).map(([value, label]) =>
        h("option", { value, selected: value === chosen }, label),
      );
      const menu = { class: "input", name, "data-key": `role ${name}` };
      return h(
        "label",
        { class: "field" },
        h("bdi", {}, name === "*" ? "Anyone else is" : `“${name}” is`),
        h(
          "select",
          menu,
          h("option", { value: "" }, chosen in ROLES ? "Detect" : "Choose"),
          options,
        ),
      );
    });
    fill(this.#speakers, fields);
  }
}

/** @param {string} message The engine names the command's option for a fix; here a menu does it. */
export function withoutFlags(message) {
  return message.replace(/ \(--[^)]*\)/g, "");
}
