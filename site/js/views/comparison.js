/** The switches for the profile and the rule set, and how the instruction fares under each. */

import { data } from "../data.js";
import { assign, find, h, redraw } from "../dom.js";
import { analysisArguments, disabledRules } from "../lab/outcome.js";
import { look, stateBadge, typeName } from "../states.js";
import { capitalised, count, decimal, plainName, shortened } from "../words.js";
import { afterVerdict, watch } from "./watch.js";

/**
 * @import { Analysis, RuleSet } from "../data.js"
 * @import { Lab } from "../lab/lab.js"
 * @typedef {{other: Analysis, profiles: Record<string, string>}} Rivals The result under the other
 *   rule set, and the state under each other profile.
 */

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

/** @param {Lab} lab */
export function mountComparison(lab) {
  const agreement = find("#agreement");
  const toggle = find("#compare");
  const table = find("#differences");
  const fates = [...find("#profiles").querySelectorAll("[data-profile]")];
  let expanded = false;

  function showTable() {
    assign(toggle, { "aria-expanded": expanded });
    table.hidden = !expanded || toggle.hidden;
  }

  mountSwitches(lab);
  toggle.addEventListener("click", () => {
    expanded = !expanded;
    showTable();
  });
  afterVerdict(lab, {
    regions: [agreement, table, ...fates],
    fetch: () => rivalsOf(lab),
    draw(rivals) {
      const { outcome, inputs } = lab;
      const pair = rivals && outcome.status === "current" ? [outcome.analysis, rivals.other] : [];
      const rows = Object.entries(ASPECTS)
        .map(([name, read]) => ({ name, values: pair.map(read) }))
        .filter(({ values }) => values[0] !== values[1]);
      if (inputs.rules === "reference") for (const { values } of rows) values.reverse();
      redraw(agreement, summary(pair, otherRules(inputs.rules), rows.length));
      redraw(table, differences(rows));
      toggle.hidden = !rows.length;
      showTable();
      for (const fate of fates) {
        const profile = `${fate.getAttribute("data-profile")}`;
        const state = rivals?.profiles[profile] ?? pair[0]?.resolution_state;
        redraw(fate, state && stateBadge(state));
      }
    },
  });
}

/** @param {Lab} lab */
function mountSwitches(lab) {
  bindRadios(
    lab,
    "#rule-sets",
    () => lab.inputs.rules,
    (rules) => lab.update({ rules: /** @type {RuleSet} */ (rules) }),
  );
  bindRadios(
    lab,
    "#profiles",
    () => lab.inputs.policy.profile ?? data.profile,
    (profile) => {
      const { profile: _, ...policy } = lab.inputs.policy;
      lab.update({ policy: profile === data.profile ? policy : { ...policy, profile } });
    },
  );
  find("#switch-on").addEventListener("click", () => {
    const { disabled_rules: _, ...policy } = lab.inputs.policy;
    lab.update({ policy });
    find("#rule-sets :checked").focus();
  });
  watch(
    lab,
    () => lab.inputs.policy,
    () => {
      const off = disabledRules(lab.inputs);
      find("#switched-off").hidden = !off.length;
      const named = `${count(off.length, "rule")} off: ${shortened(off.join(", "))}.`;
      redraw(find("#switched-off-rules"), named);
    },
  );
}

/**
 * @param {Lab} lab
 * @param {string} selector
 * @param {() => string} chosen
 * @param {(value: string) => void} choose
 */
export function bindRadios(lab, selector, chosen, choose) {
  const radios = [...find(selector).querySelectorAll("input")];
  for (const radio of radios) radio.addEventListener("change", () => choose(radio.value));
  watch(lab, chosen, (value) => {
    for (const radio of radios) radio.checked = radio.value === value;
  });
}

/**
 * @param {Lab} lab
 * @returns {Promise<Rivals | null>}
 */
async function rivalsOf({ outcome, inputs, example, engine }) {
  if (outcome.status !== "current") return null;
  if (outcome.source === "build" && example && "results" in example) {
    const { rules } = inputs;
    return { other: example.results[otherRules(rules)], profiles: example.profiles[rules] };
  }
  return engine.call("analysis.rivals", analysisArguments(inputs)).catch(() => null);
}

/** @param {RuleSet} rules */
function otherRules(rules) {
  return rules === "standard" ? "reference" : "standard";
}

/**
 * @param {Analysis[]} pair
 * @param {string} otherName
 * @param {number} differing
 */
function summary([analysis, other], otherName, differing) {
  if (!analysis || !other) return null;
  if (analysis.resolution_state !== other.resolution_state) {
    return [`${capitalised(otherName)} says: `, stateBadge(other.resolution_state)];
  }
  return differing ? "Same verdict, other details." : "Both rule sets agree.";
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
