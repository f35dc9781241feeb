/** The result for the lab's inputs: from the engine, or from the build while that is loading. */

import { sentence } from "../dom.js";
import { exampleOf } from "./work.js";

/**
 * @import { Analysis, CallDecision, Engine } from "../../sdk/index.js"
 * @import { Inputs } from "./lab.js"
 *
 * @typedef {"build" | "engine"} Source
 * @typedef {{status: "current", analysis: Analysis, source: Source}} Current An instruction's.
 * @typedef {{status: "checked", decision: CallDecision, source: Source}} Checked A tool call's.
 * @typedef {Current | Checked | {status: "pending"} | {status: "refused", message: string}} Outcome
 */

const EMPTY = "The instruction is empty. Type one, or try an example.";

/**
 * @param {Inputs} inputs
 * @param {Engine} engine
 * @returns {Outcome}
 */
export function withoutEngine(inputs, engine) {
  if (!inputs.call && !inputs.text.trim()) return { status: "refused", message: EMPTY };
  const stored = exampleOf(inputs);
  if (!stored || (isCustomised(inputs) && engine.status === "ready")) return { status: "pending" };
  return "decision" in stored
    ? { status: "checked", decision: stored.decision, source: "build" }
    : { status: "current", analysis: stored.results[inputs.rules], source: "build" };
}

/**
 * @param {Inputs} inputs
 * @param {Engine} engine
 * @returns {Promise<Outcome>}
 */
export async function askEngine(inputs, engine) {
  const source = "engine";
  try {
    if (inputs.call) {
      const decision = await engine.call("typed_call.check", callArguments(inputs));
      return { status: "checked", decision, source };
    }
    const analysis = await engine.call("analysis.analyze", analysisArguments(inputs));
    return { status: "current", analysis, source };
  } catch (error) {
    return { status: "refused", message: sentence(error) };
  }
}

/** @param {Inputs} inputs */
export function analysisArguments(inputs) {
  const { text, context, attachments, answers, preferences, policy, declared } = inputs;
  const rules = {
    base: inputs.rules,
    disabled: disabledRules(inputs),
    profile: policy.profile,
    actions: declared.actions,
  };
  return { text, context, attachments, answers, preferences, rules };
}

/** @param {Inputs} inputs */
export function callArguments(inputs) {
  return { ...inputs.call, context: inputs.context, policy: asPolicyFile(inputs) };
}

/** @param {Inputs} inputs */
export function asPolicyFile({ policy, rules, declared }) {
  return { ...declared, defaults: { ...policy, rules } };
}

/** @param {Inputs} inputs All that their outcome depends on, to be compared item by item. */
export function bearings(inputs) {
  const { text, context, attachments, answers, call, preferences, rules, policy } = inputs;
  const read = call ? policy : `${policy.profile} ${disabledRules(inputs)}`;
  return [text, context, attachments, answers, call, preferences, rules, inputs.declared, read];
}

/** @param {Inputs} inputs Whether the visitor's settings can make an example's result differ. */
export function isCustomised(inputs) {
  const { call, preferences, policy, declared } = inputs;
  const settings = call ? policy : { ...preferences, ...disabledRules(inputs) };
  return Boolean(policy.profile) || Object.keys({ ...settings, ...declared }).length > 0;
}

/**
 * @param {Inputs} inputs
 * @returns {string[]}
 */
export function disabledRules({ policy }) {
  const ids = policy.disabled_rules;
  return Array.isArray(ids) ? ids.filter((id) => typeof id === "string") : [];
}
