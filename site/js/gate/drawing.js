/** Draw a gate's decision: its risks, its costs, its conditions and its intent spec. */

import { assign, find, h, icon, quote, redraw, svg } from "../dom.js";
import { shortened } from "../words.js";

/**
 * @typedef {import("../../sdk/index.js").Decision | import("../../sdk/index.js").CallDecision} Decision
 * @typedef {{decision: Decision, rounds: {cost: number, pays: boolean}[]}} Weighing
 */

export const ACTIONS = {
  hold: { tone: "stop", label: "Hold" },
  ask: { tone: "ask", label: "Ask" },
  disclose_and_proceed: { tone: "assume", label: "Act, with a note" },
  proceed: { tone: "act", label: "Act" },
};
const RISKS = /** @type {const} */ ([
  ["goal", "Goal"],
  ["output_format", "Format"],
  ["scope", "Scope"],
  ["constraints", "Constraints"],
]);
const ORDINALS = ["First", "Second", "Third"];
const QUOTED_CHARACTERS = 400;

/** @param {Weighing} weighing */
export function drawDecision({ decision, rounds }) {
  const { action, reason, explanation, questions } = decision;
  const spec = "intent_spec" in decision ? decision.intent_spec : null;
  const subject =
    "tool" in decision
      ? h("code", {}, `${decision.tool}(…)`)
      : quote(shortened(decision.intent_spec.request, 160));
  const { tone, label } = ACTIONS[action];
  const optional = decision.may_proceed ? questions[0] : undefined;
  redraw(
    assign(find("#gate-decision"), { "data-tone": tone, "data-action": action }),
    h("strong", {}, icon(tone), label),
    h(
      "div",
      {},
      h("p", { class: "gate-request" }, subject),
      h("p", { class: "small" }, explanation),
      optional && h("p", { class: "small" }, "Optional question: ", h("bdi", {}, optional.text)),
    ),
    h("code", { class: "hint" }, reason),
  );
  redraw(find("#gate-risks"), risks(decision));
  redraw(find("#gate-costs"), costs(decision, rounds));
  redraw(find("#gate-conditions"), conditions(decision));
  redraw(
    find("#gate-intent"),
    spec ? intent(spec) : h("p", { class: "muted small" }, "A tool call has none."),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} message
 */
export function drawWaiting(root, message) {
  for (const part of root.querySelectorAll(".gate-result")) redraw(part);
  const banner = assign(find("#gate-decision"), { "data-tone": "neutral", "data-action": null });
  redraw(banner, h("div", { class: "hint" }, message));
}

/** @param {Decision} decision */
function risks({ arithmetic: { risk, dimension_floor, ambiguity_floor } }) {
  /** @type {(label: string, level: number, floor: number) => HTMLElement} */
  const row = (label, level, floor) => bar(label, level, { mark: floor, lit: level >= floor });
  return [
    h(
      "ul",
      { class: "gate-bars" },
      RISKS.map(([name, label]) => row(label, risk[name], dimension_floor)),
      assign(row("Overall", risk.overall, ambiguity_floor), { class: "gate-total" }),
    ),
    h(
      "p",
      { class: "hint" },
      `The dashed lines are the floors: ${dimension_floor} for one risk, ${ambiguity_floor} overall.`,
    ),
  ];
}

/**
 * @param {Decision} decision
 * @param {Weighing["rounds"]} rounds
 */
function costs({ expected_regret: regret }, rounds) {
  const full = Math.max(regret, ...rounds.map(({ cost }) => cost)) || 1;
  const paying = ORDINALS.filter((_, index) => rounds[index]?.pays);
  const names = new Intl.ListFormat("en-GB").format(paying).toLowerCase();
  return [
    h(
      "ul",
      { class: "gate-bars" },
      assign(bar("Regret", regret, { full, lit: true }), { class: "gate-total" }),
      rounds.map(({ cost }, index) =>
        bar(`${ORDINALS[index]} question`, cost, { full, mark: regret, lit: false }),
      ),
    ),
    h(
      "p",
      { class: "hint" },
      "The dashed line is the regret. ",
      names ? `It exceeds the cost of the ${names} question.` : "No question costs less.",
    ),
  ];
}

/**
 * @param {string} label
 * @param {number} value
 * @param {{full?: number, mark?: number, lit: boolean}} scale
 */
function bar(label, value, { full = 1, mark, lit }) {
  const percent = (/** @type {number} */ amount) => `${(100 * amount) / full}%`;
  const x = mark === undefined ? undefined : percent(mark);
  return h(
    "li",
    { "data-tone": lit ? "accent" : "neutral" },
    h("span", {}, label),
    svg(
      "svg",
      { class: "chart", height: 12, "aria-hidden": true },
      svg("rect", { class: "track", width: "100%", height: 12, rx: 3 }),
      svg("rect", { class: "bar", width: percent(value), height: 12, rx: 3 }),
      x && svg("line", { class: "threshold", x1: x, x2: x, y1: -5, y2: 17 }),
    ),
    h("span", { class: "number" }, value.toFixed(2)),
  );
}

/** @param {Decision} decision */
function conditions(decision) {
  const items = decision.conditions.map(({ id, met, text }) =>
    h(
      "li",
      { "data-condition": id, "data-met": `${met}` },
      icon(met ? "check" : "cross"),
      h("span", {}, text),
    ),
  );
  return h("ul", { class: "gate-conditions" }, items);
}

/** @param {import("../../sdk/index.js").IntentSpec} spec */
function intent(spec) {
  const facts = {
    Goal: [spec.goal],
    Object: [spec.object],
    Format: [spec.format],
    Scope: [spec.scope],
    Constraints: spec.constraints,
    Parameters: Object.entries(spec.parameters).map(([name, value]) => `${name}: ${value}`),
    Assumptions: spec.assumptions,
    "Open gaps": spec.open_gaps.map((gap) => gap.question),
  };
  const rows = Object.entries(facts).map(([name, values]) => {
    const lines = values.flatMap((value) =>
      value ? h("p", { dir: "auto" }, shortened(value, QUOTED_CHARACTERS)) : [],
    );
    const shown = lines.length ? lines : h("span", { class: "muted" }, "none");
    return [h("dt", {}, name), h("dd", {}, shown)];
  });
  return h("dl", { class: "facts" }, rows);
}
