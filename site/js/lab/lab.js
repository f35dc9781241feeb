/** The page's shared state: the inputs, and the result that belongs to exactly those inputs. */

import { analyze, Engine, engine } from "../../sdk/index.js";
import { example, examples } from "../data.js";
import { find, sentence } from "../dom.js";
import { latest } from "../latest.js";
import { Memory } from "./memory.js";

/**
 * @typedef {import("../data.js").Analysis} Analysis
 * @typedef {import("../data.js").RuleSet} RuleSet
 * @typedef {import("../data.js").Turn} Turn
 *
 * @typedef {object} Inputs
 * @property {string} text
 * @property {Turn[]} context
 * @property {string[]} attachments
 * @property {Record<string, string>} answers
 * @property {Record<string, string>} preferences
 * @property {RuleSet} rules
 * @property {Record<string, any>} policy The gate's. Only its `disabled_rules` is read here.
 *
 * @typedef {object} Current
 * @property {"current"} status
 * @property {Analysis} analysis
 * @property {Analysis} other The result under the other rule set.
 * @property {"build" | "engine"} source
 *
 * @typedef {Current | {status: "pending"} | {status: "refused", message: string}} Outcome
 * @typedef {"example" | "link" | "log" | "visitor"} Origin
 */

const REQUEST = /** @type {const} */ (["text", "context", "attachments", "answers"]);
const READ_BY_RULES = /** @type {const} */ ([...REQUEST, "preferences", "rules"]);

export class Lab {
  engine = engine;
  memory = new Memory();
  /** @type {Readonly<Inputs>} */
  inputs = { ...blank(), preferences: {}, rules: "standard", policy: {} };
  /** @type {Outcome} */
  outcome = { status: "pending" };
  /** @type {Origin} Where the inputs came from, before any edit. */
  origin = "example";
  edited = false;
  /** @type {Partial<Inputs> | null} The visitor's own work, if something was loaded over it. */
  draft = null;

  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** Counts the changes that a result depends on, so that a late result can be told. */
  #revision = 0;
  #composing = false;

  constructor() {
    engine.subscribe(() => (this.#composing ? this.#notify() : this.#reconsider()));
  }

  /** @param {() => void} listener Called now, and after every change. */
  subscribe(listener) {
    this.#listeners.add(listener);
    listener();
  }

  /** @param {Partial<Inputs>} changes */
  update(changes) {
    const before = this.inputs;
    this.inputs = { ...before, ...changes };
    const same =
      READ_BY_RULES.every((name) => before[name] === this.inputs[name]) &&
      `${disabledRules(before)}` === `${disabledRules(this.inputs)}`;
    if (same) this.#notify();
    else this.#reconsider();
  }

  /**
   * The visitor's own change. While an input method is `composing`, the result waits.
   * @param {Partial<Inputs>} changes
   */
  edit(changes, composing = false) {
    this.edited = true;
    this.#composing = composing;
    this.inputs = { ...this.inputs, ...changes };
    this.#reconsider();
  }

  /**
   * Replace the request whole. The rule set and the policy stay, unless they are given.
   * @param {Partial<Inputs>} inputs
   * @param {Origin} origin
   */
  load(inputs, origin) {
    const own = this.edited || this.origin === "visitor";
    if (own && (this.inputs.text.trim() || this.inputs.context.length)) {
      this.draft = Object.fromEntries(REQUEST.map((name) => [name, this.inputs[name]]));
    }
    if (inputs === this.draft) this.draft = null;
    this.origin = origin;
    this.edited = this.#composing = false;
    // A textarea turns every line end into "\n", and spans must fit the text that it shows.
    const text = (inputs.text ?? "").replace(/\r\n?/g, "\n");
    this.update({ ...blank(), preferences: this.memory.preferences, ...inputs, text });
  }

  /** @param {string | undefined} id */
  loadExample(id) {
    const { text, context } = example(id);
    this.load({ text, context }, "example");
  }

  /**
   * Load a request from further down the page, and take the visitor to it.
   * @param {{text: string, context?: Turn[], attachments?: string[]}} request
   */
  open({ text, context = [], attachments = [] }) {
    this.load({ text, context, attachments }, "log");
    find("#lab").scrollIntoView();
    find("#instruction").focus({ preventScroll: true });
  }

  /** An engine for the logs panel, so that the lab never waits behind a log. */
  newEngine() {
    return new Engine({ libraries: true });
  }

  /** The built-in example that the inputs amount to, if any. */
  get example() {
    const { text, context, attachments, answers } = this.inputs;
    if (attachments.length || Object.keys(answers).length) return undefined;
    return examples.find(
      (entry) => entry.text === text && JSON.stringify(entry.context) === JSON.stringify(context),
    );
  }

  /** Whether saved preferences or switched-off rules can make an example's result differ. */
  get customised() {
    return Object.keys(this.inputs.preferences).length + disabledRules(this.inputs).length > 0;
  }

  #reconsider() {
    this.#revision += 1;
    this.outcome = this.#withoutEngine();
    this.#analyze();
    this.#notify();
  }

  /** @returns {Outcome} */
  #withoutEngine() {
    if (this.#composing) return { status: "pending" };
    if (!this.inputs.text.trim()) {
      return {
        status: "refused",
        message: "The instruction is empty. Type one, or try an example.",
      };
    }
    const results = this.example?.results;
    if (!results || (this.customised && engine.status === "ready")) return { status: "pending" };
    const { rules } = this.inputs;
    const [analysis, other] = [results[rules], results[otherRules(rules)]];
    return { status: "current", analysis, other, source: "build" };
  }

  #analyze = latest(async () => {
    if (engine.status !== "ready" || this.#composing || this.outcome.status === "refused") return;
    const revision = this.#revision;
    const outcome = await askEngine(this.inputs);
    if (revision !== this.#revision) return;
    this.outcome = outcome;
    this.#notify();
  });

  #notify() {
    for (const listener of this.#listeners) {
      try {
        listener();
      } catch (error) {
        reportError(error); // One panel's fault must not leave the others out of date.
      }
    }
  }
}

/** @param {RuleSet} rules */
export function otherRules(rules) {
  return rules === "standard" ? "reference" : "standard";
}

/**
 * @param {Inputs} inputs
 * @returns {string[]}
 */
export function disabledRules({ policy }) {
  const ids = policy.disabled_rules;
  return Array.isArray(ids) ? ids.filter((id) => typeof id === "string") : [];
}

function blank() {
  return { text: "", context: [], attachments: [], answers: {} };
}

/**
 * @param {Inputs} inputs
 * @returns {Promise<Outcome>}
 */
async function askEngine(inputs) {
  const { text, attachments, answers, preferences, rules } = inputs;
  const context = /** @type {import("../../sdk/index.js").Message[]} */ (inputs.context);
  const disabled = disabledRules(inputs);
  /** @param {RuleSet} base */
  const under = (base) =>
    analyze(text, { context, attachments, answers, preferences, rules: { base, disabled } });
  try {
    const [analysis, other] = await Promise.all([under(rules), under(otherRules(rules))]);
    return { status: "current", analysis, other, source: "engine" };
  } catch (error) {
    return { status: "refused", message: sentence(error) };
  }
}
