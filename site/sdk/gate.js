// A handle on a Python `Gate`.

import { engine as sharedEngine } from "./engine.js";
import { EngineError } from "./errors.js";
import { checkOptions } from "./options.js";

/** @import * as sdk from "./index.js" */

/** @implements {sdk.Gate} */
export class Gate {
  #engine;
  #settings;
  #closed = false;
  /** @type {{run: Promise<void>, handle: Promise<number>} | null} */
  #made = null;

  /** @param {sdk.GateOptions} [options] */
  constructor(options) {
    const { engine = sharedEngine, ...settings } = checkOptions(options);
    this.#engine = engine;
    this.#settings = settings;
  }

  /** @type {sdk.Gate["check"]} */
  async check(text, options) {
    return this.#call("check", { ...checkOptions(options), text });
  }

  /** @type {sdk.Gate["checkCall"]} */
  async checkCall(call, options) {
    return this.#call("check_call", { ...checkOptions(options), call });
  }

  /** @type {sdk.Gate["preferences"]} */
  preferences(who) {
    return this.#call("preferences", who);
  }

  /** @type {sdk.Gate["forget"]} */
  async forget(who) {
    await this.#call("forget", who);
  }

  /** @type {sdk.Gate["observations"]} */
  observations(filter) {
    return this.#call("observations", filter);
  }

  /** @type {sdk.Gate["report"]} */
  report(filter) {
    return this.#call("report", filter);
  }

  async close() {
    if (this.#closed) return;
    this.#closed = true;
    const made = this.#made;
    const handle = await made?.handle.catch(() => undefined);
    const alive = this.#engine.status === "ready" && made?.run === this.#engine.start();
    if (alive && handle !== undefined) await this.#engine.call("gate.close", { handle });
  }

  /**
   * @param {string} method
   * @param {object | undefined} params
   */
  async #call(method, params) {
    if (this.#closed) throw new EngineError("closed", "The gate was closed.");
    if (this.#engine.error) throw this.#engine.error;
    // After a restart, the old handle could name another gate, so this one is made anew.
    const run = this.#engine.start();
    if (this.#made?.run !== run) {
      this.#made = {
        run,
        handle: run.then(() => this.#engine.call("gate.create", this.#settings)),
      };
    }
    const handle = await this.#made.handle;
    return this.#engine.call(`gate.${method}`, { ...checkOptions(params), handle });
  }
}
