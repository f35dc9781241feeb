/** The page's shared state: the visitor's work, and the result that belongs to exactly that. */

import { Engine, engine } from "../../sdk/index.js";
import { example, examples } from "../data.js";
import { find } from "../dom.js";
import { latest } from "../latest.js";
import { offerUpdate } from "../views/update.js";
import { Address } from "./address.js";
import { Memory } from "./memory.js";
import { askEngine, bearings, withoutEngine } from "./outcome.js";
import {
  covered,
  exampleOf,
  freshWork,
  newSheet,
  pick,
  SETTINGS,
  same,
  uncovered,
} from "./work.js";

/**
 * @import { Desk, Origin, Request, Settings, Sheet, View, Work } from "./work.js"
 * @typedef {Request & Settings & {preferences: Record<string, string>}} Inputs
 */

export class Lab {
  engine = engine;
  memory = new Memory();
  /** @type {Readonly<Work>} Replaced at each change, and never altered. */
  work = freshWork();
  /** @type {Readonly<Inputs>} What the page shows of that work. */
  inputs = this.#inForce();
  /** @type {import("./outcome.js").Outcome} */
  outcome = withoutEngine(this.inputs, engine);
  address = new Address(this);

  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** Counts the changes that a result depends on, so that a late result can be told. */
  #revision = 0;
  #composing = false;

  constructor() {
    engine.subscribe(() => (this.#composing ? this.#notify() : this.#reconsider()));
    this.#ask();
  }

  /** @param {() => void} listener Called now, and after every change. */
  subscribe(listener) {
    this.#listeners.add(listener);
    listener();
  }

  get desk() {
    return this.work.desks[this.work.view];
  }

  /** The built-in example that the inputs amount to, if any. */
  get example() {
    return exampleOf(this.inputs);
  }

  /**
   * Replace parts of the work. With none, it takes up a change of the saved preferences.
   * @param {Partial<Work>} changes
   * @param {boolean} composing While an input method is, the result waits.
   */
  change(changes = {}, composing = false) {
    const [before, wasComposing] = [this.inputs, this.#composing];
    this.work = { ...this.work, ...changes };
    this.#composing = composing;
    const inputs = this.#inForce();
    if (differ(Object.values(inputs), Object.values(before))) this.inputs = inputs;
    if (composing || wasComposing || differ(bearings(inputs), bearings(before))) this.#reconsider();
    else this.#notify();
  }

  /**
   * Change the settings. What the visitor changes in a link's is theirs, and outlasts the link.
   * @param {Partial<Settings>} changes
   */
  update(changes) {
    const { settings, lentSettings: lent } = this.work;
    if (!lent) return this.change({ settings: { ...settings, ...changes } });
    const after = { ...lent, ...changes };
    const policy = { ...settings.policy };
    for (const key of Object.keys({ ...lent.policy, ...after.policy })) {
      if (!(key in after.policy)) delete policy[key];
      else if (after.policy[key] !== lent.policy[key]) policy[key] = after.policy[key];
    }
    const own = { ...settings, ...changes, policy };
    this.change({ settings: own, lentSettings: same(after, own) ? null : after });
  }

  /**
   * The visitor's own change. Answers go with the words that they were given for.
   * @param {Partial<Request>} changes
   * @param {boolean} [composing]
   * @param {Partial<Sheet>} [sheet]
   */
  edit(changes, composing, sheet) {
    const request = { ...this.desk.request, answers: {}, ...changes };
    this.#put({ request, own: true, ...sheet }, composing);
  }

  /**
   * New words, in place of the whole instruction. An example's conversation goes with the example:
   * left there, it would decide the verdict on them.
   * @param {string} text
   * @param {boolean} composing
   */
  startOver(text, composing) {
    const { origin, request, aside } = this.desk;
    const { context } = request;
    const lent = origin === "example" && examples.some((entry) => same(entry.context, context));
    this.edit({ text, context: lent ? [] : context }, composing, {
      origin: "visitor",
      given: "",
      aside: lent ? context : aside,
    });
  }

  /** @param {Record<string, string>} answers */
  answer(answers) {
    this.#put({ request: { ...this.desk.request, answers } });
  }

  /**
   * Replace the request whole. What the visitor had written can be brought back.
   * @param {Partial<Request>} request
   * @param {Origin} origin
   * @param {Partial<Work>} [changes]
   */
  load(request, origin, changes) {
    const sheet = newSheet(request, origin);
    // An example's words stay the example's, under a conversation of the visitor's too.
    if (sheet.request.text === this.desk.request.text) sheet.given ||= this.desk.given;
    this.lay(sheet, { lentPreferences: null, ...changes });
  }

  /**
   * @param {Sheet} sheet
   * @param {Partial<Work>} changes
   */
  lay(sheet, changes) {
    /** @type {View} */
    const view = sheet.request.call ? "call" : "instruction";
    const desks = { ...this.work.desks, [view]: covered(this.work.desks[view], sheet) };
    this.change({ view, desks, ...changes });
  }

  /** @param {string | undefined} id */
  loadExample(id) {
    this.load(example(id), "example", { lentSettings: null });
  }

  /** @param {Inputs} inputs */
  loadLink(inputs) {
    const lent = /** @type {Settings} */ (pick(inputs, SETTINGS));
    this.load(inputs, "link", {
      lentSettings: same(lent, this.work.settings) ? null : lent,
      lentPreferences: inputs.preferences,
    });
  }

  bringBack() {
    const desks = { ...this.work.desks, [this.work.view]: uncovered(this.desk) };
    this.change({ desks, lentSettings: null, lentPreferences: null });
  }

  /**
   * Load a request from further down the page, and take the visitor to it. Back returns them.
   * @param {Partial<Omit<Request, "call">> & {call?: object, tools?: object, today?: string}} row
   */
  open({ call, tools, today, ...request }) {
    /** @param {object | undefined} value */
    const typed = (value) => (value ? JSON.stringify(value, null, 2) : "");
    const proposal = call && { proposed: typed(call), tools: typed(tools), today: today ?? "" };
    this.address.step();
    this.load({ ...request, call: proposal ?? null }, "log");
    find("#lab").scrollIntoView();
    find(call ? "#call-proposed" : "#instruction").focus({ preventScroll: true });
  }

  /** An engine for the logs panel, so that the lab never waits behind a log. */
  newEngine() {
    const made = new Engine({ libraries: true });
    made.subscribe(({ status }) => status === "failed" && offerUpdate());
    return made;
  }

  /**
   * @param {Partial<Desk>} changes
   * @param {boolean} [composing]
   */
  #put(changes, composing) {
    const desks = { ...this.work.desks, [this.work.view]: { ...this.desk, ...changes } };
    this.change({ desks }, composing);
  }

  /** @returns {Inputs} */
  #inForce() {
    const { settings, lentSettings, lentPreferences } = this.work;
    const preferences = lentPreferences ?? this.memory.preferences;
    return { ...this.desk.request, preferences, ...(lentSettings ?? settings) };
  }

  #reconsider() {
    this.#revision += 1;
    this.outcome = this.#composing ? { status: "pending" } : withoutEngine(this.inputs, engine);
    this.#ask();
    this.#notify();
  }

  #ask = latest(async () => {
    if (engine.status !== "ready" || this.#composing || this.outcome.status === "refused") return;
    const revision = this.#revision;
    const outcome = await askEngine(this.inputs, engine);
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

/**
 * @param {unknown[]} these
 * @param {unknown[]} those
 */
function differ(these, those) {
  return these.some((value, index) => value !== those[index]);
}
