/** The table of a log's rows, with its filters, its order and its pages. */

import { data } from "../data.js";
import { assign, fill, find, h, icon } from "../dom.js";
import { ACTIONS } from "../gate/drawing.js";
import { count } from "./report.js";

/**
 * @typedef {{index: number, file: string, line: number, turn: number | null, excerpt: string,
 *   action: keyof typeof ACTIONS, question: string | null, score: number | null,
 *   rules: string[], id: string | null, call: boolean,
 *   unchecked: boolean, label: string | null, agreement: string}} Row
 * @typedef {{total: number, start: number, rows: Row[]}} Page
 *
 * @typedef {object} Handlers
 * @property {(query: import("./session.js").Query) => void} list
 * @property {(index: number) => void} open
 * @property {(index: number, label: string | null) => void} mark
 */

const PAGE_SIZE = 15;

export class Table {
  #handlers;
  #filters = find("#logs-filters", HTMLFormElement);
  #order = { sort: "row", descending: false };
  #start = 0;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    offer(
      "action",
      Object.entries(ACTIONS).map(([action, { label }]) => [action, label]),
    );
    offer(
      "state",
      data.states.map(({ state, label }) => [state, label]),
    );
    offer("type", [...Object.entries(data.types), ["call", "Tool call"]]);
    this.#filters.addEventListener("input", () => this.#list(0));
    this.#filters.addEventListener("submit", (event) => event.preventDefault());
    find("#logs-previous").addEventListener("click", () => this.#list(this.#start - PAGE_SIZE));
    find("#logs-next").addEventListener("click", () => this.#list(this.#start + PAGE_SIZE));
    for (const button of find("#logs-table thead").querySelectorAll("button")) {
      button.addEventListener("click", () => {
        const descending = this.#order.sort === button.value && !this.#order.descending;
        this.#order = { sort: button.value, descending };
        this.#list(0);
      });
    }
  }

  /** @param {Record<string, string>} filters The only filters to leave on. */
  show(filters = {}) {
    this.#filters.reset();
    for (const [name, value] of Object.entries(filters)) {
      find(`#logs-${name}`, HTMLSelectElement).value = value;
    }
    this.#list(0);
  }

  /** @param {Page} page */
  draw({ total, start, rows }) {
    this.#start = start;
    fill(
      find("#logs-table tbody"),
      rows.map((row) => this.#row(row)),
    );
    const range = `${count(start + 1)} to ${count(start + rows.length)} of ${count(total)}`;
    fill(find("#logs-range"), total ? range : "No row passes these filters.");
    find("#logs-previous", HTMLButtonElement).disabled = start === 0;
    find("#logs-next", HTMLButtonElement).disabled = start + rows.length >= total;
    const direction = this.#order.descending ? "descending" : "ascending";
    for (const heading of find("#logs-table thead").querySelectorAll("th")) {
      const sorted = heading.querySelector("button")?.value === this.#order.sort;
      assign(heading, { "aria-sort": sorted ? direction : null });
    }
  }

  /** @param {number} start */
  #list(start) {
    const entries = [...new FormData(this.#filters)].map(([name, value]) => [name, `${value}`]);
    const filters = Object.fromEntries(entries);
    this.#handlers.list({ filters, ...this.#order, start: Math.max(start, 0), size: PAGE_SIZE });
  }

  /** @param {Row} row */
  #row({ index, file, line, turn, excerpt, unchecked, ...judged }) {
    const { action, question, score, rules, label, agreement } = judged;
    const { tone, label: decision } = ACTIONS[action];
    const id = `logs-row-${index}`;
    const onclick = () => this.#handlers.open(index);
    const opener = { id, class: "logs-open", type: "button", dir: "auto", "data-key": id, onclick };
    /** @param {string} wanted */
    const marker = (wanted) =>
      h(
        "button",
        {
          class: "button small",
          type: "button",
          "aria-pressed": label === wanted,
          "aria-describedby": id,
          "data-key": `${wanted} ${index}`,
          "data-tone": "accent",
          onclick: (event) => {
            // By a double click's second half, another row may stand under the pointer.
            if (event.detail < 2) this.#handlers.mark(index, label === wanted ? null : wanted);
          },
        },
        `Should ${wanted}`,
      );
    return h(
      "tr",
      {},
      h(
        "td",
        { class: "muted", title: file },
        judged.id && h("bdi", { class: "logs-id", title: judged.id }, judged.id),
        `Line ${count(line)}`,
        turn && `, turn ${turn}`,
      ),
      h(
        "td",
        {},
        h(
          "button",
          { ...opener, title: "Open in the lab" },
          judged.call ? h("code", {}, excerpt) : excerpt,
        ),
        question && h("p", { class: "muted", dir: "auto", title: rules.join(", ") }, question),
        unchecked &&
          h("p", { class: "muted" }, "Not checked: the rules cannot read this language."),
      ),
      h(
        "td",
        {},
        h("span", { class: "badge", "data-tone": tone }, icon(tone), decision),
        ["needless", "missed"].includes(agreement) &&
          h("strong", { class: "logs-miss toned", "data-tone": "stop" }, agreement),
      ),
      h("td", {}, score?.toFixed(2)),
      h("td", {}, marker("act"), " ", marker("ask")),
    );
  }
}

/**
 * Give a menu new options after its first, and keep what is chosen.
 * @param {string} name
 * @param {string[][]} options Each a value and its label.
 */
export function offer(name, options) {
  const menu = find(`#logs-${name}`, HTMLSelectElement);
  const { value: chosen } = menu;
  const kept = chosen && !options.some(([value]) => value === chosen) ? [[chosen, chosen]] : [];
  const elements = [...options, ...kept].map(([value, label]) => h("option", { value }, label));
  fill(menu, menu.firstElementChild, elements).value = chosen;
}
