// One running copy of the Python engine: its life cycle, and calls to it.

import { startWorker } from "./browser.js";
import { AmbiguityLabError, asEngineError, EngineError, InputError } from "./errors.js";
import { asJson, checkOptions } from "./options.js";

/** @import * as sdk from "./index.js" */
/** @import { Call, Host, HostOptions } from "./internal.js" */

/** @implements {sdk.Engine} */
export class Engine {
  /** @type {sdk.EngineStatus} */
  status = "idle";
  /** @type {EngineError | null} */
  error = null;

  #baseUrl;
  #libraries;
  /** @type {Set<(engine: sdk.Engine) => void>} */
  #listeners = new Set();
  /** @type {{host: Promise<Host>, life: AbortController, started?: Promise<void>} | null} */
  #run = null;

  /** @param {sdk.EngineOptions} [options] */
  constructor({ baseUrl, libraries = false } = {}) {
    this.#libraries = libraries;
    this.#baseUrl = baseUrl;
  }

  start() {
    // The same promise for as long as the same Python runs, which is how a gate knows its own.
    const run = this.#current();
    run.started ??= run.host.then(() => {});
    return run.started;
  }

  close() {
    this.#stop(new EngineError("closed", "The engine was closed."));
    this.#become("idle");
  }

  /** @param {(engine: sdk.Engine) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * @param {string} method
   * @param {object} [params]
   */
  async call(method, params = {}) {
    if (this.error) throw this.error;
    const call = encode(method, params);
    const { host: starting, life } = this.#current();
    const host = await starting;
    life.signal.throwIfAborted();
    return decode(await host.send(call));
  }

  /** @type {sdk.Engine["analyze"]} */
  async analyze(text, options) {
    return this.call("analysis.analyze", { ...checkOptions(options), text });
  }

  /** @type {sdk.Engine["checkCall"]} */
  async checkCall(call, options) {
    return this.call("calls.check", { ...checkOptions(options), call });
  }

  /** @type {sdk.Engine["learn"]} */
  learn(analysis) {
    return this.call("analysis.learn", { analysis });
  }

  #current() {
    if (this.#run) return this.#run;
    const life = new AbortController();
    const { signal } = life;
    /** @param {unknown} cause */
    const fail = (cause) => {
      if (signal.aborted) return;
      const error = asEngineError(cause, "unsupported", "The engine could not start");
      this.#stop(error);
      this.#become("failed", error);
    };
    const reload = this.status === "failed";
    const options = { reload, libraries: this.#libraries, signal, onFailure: fail };
    const host = startHost(this.#baseUrl, options).then(
      (started) => {
        signal.throwIfAborted();
        this.#become("ready");
        return started;
      },
      (error) => {
        fail(error);
        throw signal.reason;
      },
    );
    this.#run = { host, life };
    this.#become("loading");
    return this.#run;
  }

  /** @param {EngineError} reason */
  #stop(reason) {
    this.#run?.life.abort(reason);
    this.#run = null;
  }

  /**
   * @param {sdk.EngineStatus} status
   * @param {EngineError | null} [error]
   */
  #become(status, error = null) {
    if (status === this.status) return;
    this.status = status;
    this.error = error;
    // Queued, so that a listener that throws cannot disturb the engine or the other listeners.
    for (const listener of this.#listeners) queueMicrotask(() => listener(this));
  }
}

/** The engine that `analyze`, `learn` and gates share. It starts when it is first used. */
export const engine = new Engine();

/**
 * @param {string | URL | undefined} baseUrl
 * @param {Omit<HostOptions, "base">} options
 */
async function startHost(baseUrl, options) {
  const here = import.meta.url;
  if (globalThis.process?.versions?.node && here.startsWith("file:")) {
    const { startInProcess } = await import("./node.js");
    return startInProcess({ ...options, base: new URL(here) });
  }
  const base = baseUrl ? new URL(String(baseUrl).replace(/\/?$/, "/"), location.href) : here;
  return startWorker({ ...options, base: new URL(base) });
}

/**
 * @param {string} method
 * @param {object} params
 * @returns {Call}
 */
function encode(method, params) {
  /** @type {Record<string, unknown>} */
  const values = {};
  /** @type {Call["binary"]} */
  const binary = {};
  for (const [name, value] of Object.entries(params)) {
    if (value instanceof Uint8Array) binary[name] = value;
    else if (value instanceof ArrayBuffer) binary[name] = new Uint8Array(value);
    else values[name] = value;
  }
  return { method, params: asJson(values), binary };
}

/** @param {string} json */
function decode(json) {
  const { result, error } = JSON.parse(json);
  if (!error) return result;
  const Kind = error.input ? InputError : AmbiguityLabError;
  throw Object.assign(new Kind(error.message), { name: error.name });
}
