/** Draw the report on a log: its shares, its confusion matrix and its rules. */

import { data } from "../data.js";
import { fill, find, h, icon, svg } from "../dom.js";
import { ACTIONS } from "../gate/drawing.js";
import { typeName } from "../states.js";

/**
 * @typedef {{id: string, message: string, fired: number, right: number, needless: number}} Rule
 * @typedef {Record<"caught" | "missed" | "needless" | "passed", number> &
 *   Record<"asks_caught" | "needless_asks" | "balanced_accuracy", number | null>} Labels
 *
 * @typedef {object} Report
 * @property {number} rows
 * @property {number} unchecked The rows in a language that the rules cannot read.
 * @property {Record<string, number>} actions
 * @property {Record<string, number>} states
 * @property {Record<string, number>} types
 * @property {Record<string, number>} calls The tool calls by action. They are not among `rows`.
 * @property {Rule[]} rules
 * @property {number} hidden_labels Those on rows that the way of reading leaves out.
 * @property {Labels | null} labels
 * @property {boolean} complete Whether the whole file was read.
 * @property {number} bad_rows
 * @property {string[]} problems The first of the bad rows.
 *
 * @typedef {object} Handlers
 * @property {(id: string, on: boolean) => void} switchRule
 * @property {(filters: Record<string, string>) => void} showRows
 */

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/** @param {number | null} share */
const percent = (share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

/** @type {(number: number, thing: string) => string} */
export const counted = (number, thing) => `${count(number)} ${thing}${number === 1 ? "" : "s"}`;

/** @param {number} number */
const rowCount = (number) => counted(number, "row");

/** @param {Record<string, number>} counts */
const sum = (counts) => Object.values(counts).reduce((total, part) => total + part, 0);

/**
 * @param {Report} report
 * @param {string[]} disabled
 * @param {Handlers} handlers
 */
export function drawReport(report, disabled, handlers) {
  /** @type {(label: string, tone: string, part?: number, whole?: number) => HTMLElement} */
  const share = (label, tone, part = 0, whole = report.rows || 1) =>
    h(
      "li",
      { "data-tone": tone },
      h("span", {}, tone !== "neutral" && icon(tone), label),
      bar(whole, [tone, part]),
      h("span", { class: "number" }, percent(part / whole)),
      h("span", { class: "number muted" }, count(part)),
    );
  fill(find("#logs-headline"), report.rows > 0 && headline(report), callsHeadline(report));
  fill(
    find("#logs-states"),
    data.states.map(({ state, label, tone }) => share(label, tone, report.states[state])),
  );
  fill(
    find("#logs-types"),
    Object.entries(report.types).map(([type, part]) => share(typeName(type), "neutral", part)),
  );
  fill(
    find("#logs-actions"),
    Object.entries(ACTIONS).map(([id, { label, tone }]) => share(label, tone, report.actions[id])),
  );
  const calls = sum(report.calls);
  const decided = Object.entries(ACTIONS).filter(([id]) => id in report.calls);
  find("#logs-call-card").hidden = !calls;
  for (const card of document.querySelectorAll(".card:has(> :is(#logs-states, #logs-types))")) {
    card.toggleAttribute("hidden", !report.rows);
  }
  fill(
    find("#logs-calls"),
    decided.map(([id, { label, tone }]) => share(label, tone, report.calls[id], calls || 1)),
  );
  fill(find("#logs-matrix"), matrix(report.labels, handlers));
  find("#logs-legend").hidden = !report.labels;
  const most = report.rules[0]?.fired ?? 0;
  const rules = report.rules.map((rule) =>
    ruleRow(rule, most, !disabled.includes(rule.id), Boolean(report.labels), handlers),
  );
  fill(find("#logs-rules"), rules.length ? rules : h("li", {}, "No rule found a gap."));
}

/** @param {Pick<Report, "bad_rows" | "problems">} report */
export function drawBadRows({ bad_rows: total, problems }) {
  const more = total - problems.length;
  find("#logs-bad").hidden = !total;
  fill(find("#logs-bad summary"), icon("warning"), ` ${rowCount(total)} could not be judged`);
  fill(
    find("#logs-bad ul"),
    problems.map((problem) => h("li", {}, problem)),
    more > 0 && h("li", {}, `And ${count(more)} more. The command line lists them all.`),
  );
}

/** @param {Report} report */
function headline({ rows, unchecked, complete, actions: { ask = 0, hold = 0 } }) {
  /** @param {number} part */
  const figure = (part) => h("strong", {}, `${count(part)} (${percent(part / rows)})`);
  return [
    complete ? `Of ${rowCount(rows)}` : `Reading stopped early. Of the first ${rowCount(rows)}`,
    ", the gate would have questioned ",
    figure(ask),
    ...(hold ? [" and held ", figure(hold)] : []),
    ".",
    ...(unchecked ? [" The rules cannot read the language of ", figure(unchecked), "."] : []),
  ];
}

/** @param {Report} report */
function callsHeadline({ calls }) {
  const total = sum(calls);
  const stopped = total - (calls.proceed ?? 0);
  const figure = h("strong", {}, `${count(stopped)} (${percent(stopped / total)})`);
  return total > 0 && [` Of ${counted(total, "tool call")}, it would have stopped `, figure, "."];
}

/**
 * Stacked parts on one track.
 * @param {number} full
 * @param {...[tone: string, size: number]} parts
 */
function bar(full, ...parts) {
  const ends = parts.map((_, last) => parts.slice(0, last + 1).reduce((end, [, n]) => end + n, 0));
  const shape = { height: 12, rx: 3 };
  const bars = parts.map(([tone], at) => {
    const width = `${(100 * (ends[at] ?? 0)) / full}%`;
    return svg("rect", { class: "bar", "data-tone": tone, width, ...shape });
  });
  return svg(
    "svg",
    { class: "chart", height: 12, "aria-hidden": true },
    svg("rect", { class: "track", width: "100%", ...shape }),
    bars.reverse(),
  );
}

/**
 * @param {Labels | null} labels
 * @param {Handlers} handlers
 */
function matrix(labels, { showRows }) {
  if (!labels) {
    const advice = "Mark rows below as should act or should ask, to see where the gate agrees.";
    return h("p", { class: "hint" }, advice);
  }
  /** @type {(label: "caught" | "missed" | "needless" | "passed", tone: string) => HTMLElement} */
  const cell = (label, tone) =>
    h(
      "td",
      { "data-tone": labels[label] ? tone : "neutral" },
      h(
        "button",
        { type: "button", "data-key": label, onclick: () => showRows({ label }) },
        h("strong", { class: "number" }, count(labels[label])),
        ` ${label}`,
      ),
    );
  /** @type {(scope: string, text: string) => HTMLElement} */
  const head = (scope, text) => h("th", { scope }, text);
  return [
    h(
      "table",
      { class: "logs-matrix" },
      h("tr", {}, h("td"), head("col", "Asked or held"), head("col", "Acted")),
      h("tr", {}, head("row", "Should ask"), cell("caught", "accent"), cell("missed", "stop")),
      h("tr", {}, head("row", "Should act"), cell("needless", "stop"), cell("passed", "accent")),
    ),
    h(
      "p",
      { class: "hint" },
      `Asks caught ${percent(labels.asks_caught)}, needless asks ${percent(labels.needless_asks)},`,
      ` balanced accuracy ${percent(labels.balanced_accuracy)}.`,
    ),
  ];
}

/**
 * @param {Rule} rule
 * @param {number} most
 * @param {boolean} on
 * @param {boolean} labelled
 * @param {Handlers} handlers
 */
function ruleRow({ id, message, fired, right, needless }, most, on, labelled, handlers) {
  const box = h("input", {
    type: "checkbox",
    checked: on,
    "aria-describedby": `logs-about-${id}`,
    "data-key": `switch ${id}`,
    onchange: (event) => handlers.switchRule(id, event.target.checked),
  });
  const onclick = () => handlers.showRows({ rule: id });
  const link = { class: "link", type: "button", "data-key": `rows ${id}`, onclick };
  return h(
    "li",
    { "data-rule": id, "data-on": `${on}` },
    h("label", { class: "check" }, box, h("code", {}, id)),
    bar(most, ["accent", right], ["stop", needless], ["neutral", fired - right - needless]),
    h("span", { class: "number" }, on ? h("button", link, rowCount(fired)) : "off"),
    labelled &&
      h("span", { class: "number muted" }, `${count(right)} right, ${count(needless)} needless`),
    h("p", { id: `logs-about-${id}`, class: "muted" }, message),
  );
}
