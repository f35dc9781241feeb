/** The switch between the rule sets, and where they disagree. */

import { assign, find, h, redraw } from "../dom.js";
import { disabledRules, otherRules } from "../lab/lab.js";
import { look, stateBadge, typeName } from "../states.js";
import { count, decimal, plainName, shortened } from "../words.js";
import { watchResult } from "./watch.js";

/** @typedef {import("../data.js").Analysis} Analysis */

/** @type {Record<string, (analysis: Analysis) => string | null>} */
const ASPECTS = {
  Verdict: (analysis) => look(analysis.resolution_state).label,
  Score: (analysis) => decimal(analysis.context_resolution_score),
  Task: (analysis) => analysis.target_task,
  Object: (analysis) => analysis.target_object,
  Format: (analysis) => analysis.output_format,
  Ambiguity: (analysis) => typeName(analysis.ambiguity_type),
  Missing: (analysis) => analysis.missing_parameters.map(plainName).join(", "),
};

/** @param {import("../lab/lab.js").Lab} lab */
export function mountComparison(lab) {
  const radios = [...find("#rule-sets").querySelectorAll("input")];
  const agreement = find("#agreement");
  const toggle = find("#compare");
  const table = find("#differences");
  let expanded = false;

  function showTable() {
    assign(toggle, { "aria-expanded": expanded });
    table.hidden = !expanded || toggle.hidden;
  }

  for (const radio of radios) {
    const rules = /** @type {import("../data.js").RuleSet} */ (radio.value);
    radio.addEventListener("change", () => lab.update({ rules }));
  }
  toggle.addEventListener("click", () => {
    expanded = !expanded;
    showTable();
  });
  find("#switch-on").addEventListener("click", () => {
    const { disabled_rules: _, ...policy } = lab.inputs.policy;
    lab.update({ policy });
    radios.find((radio) => radio.checked)?.focus();
  });

  lab.subscribe(() => {
    for (const radio of radios) radio.checked = radio.value === lab.inputs.rules;
    const off = disabledRules(lab.inputs);
    find("#switched-off").hidden = !off.length;
    redraw(
      find("#switched-off-rules"),
      `${count(off.length, "rule")} off: ${shortened(off.join(", "))}.`,
    );
  });
  watchResult(lab, [agreement, table], (result) => {
    const { rules } = lab.inputs;
    const pair = result ? [result.analysis, result.other] : [];
    if (rules === "reference") pair.reverse();
    const rows = Object.entries(ASPECTS)
      .map(([name, read]) => ({ name, values: pair.map(read) }))
      .filter(({ values }) => values[0] !== values[1]);
    redraw(agreement, result && summary(result, otherRules(rules), rows.length));
    redraw(table, differences(rows));
    toggle.hidden = !rows.length;
    showTable();
  });
}

/**
 * @param {import("../lab/lab.js").Current} result
 * @param {string} otherName
 * @param {number} differing
 */
function summary({ analysis, other }, otherName, differing) {
  if (analysis.resolution_state !== other.resolution_state) {
    return [`The ${otherName} rules disagree: `, stateBadge(other.resolution_state)];
  }
  return differing ? "Same verdict, but the details differ." : "Both rule sets agree.";
}

/** @param {{name: string, values: (string | null)[]}[]} rows */
function differences(rows) {
  const heads = ["Differs in", "Standard", "Reference"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const body = rows.map(({ name, values }) => {
    const cells = values.map((value) => h("td", {}, h("bdi", {}, value || "—")));
    return h("tr", {}, h("th", { scope: "row" }, name), cells);
  });
  return h("table", { class: "table" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
}
