// The gate's methods, answered by a running `ambiguity-lab api`. It loads no engine.

import { AmbiguityLabError, InputError } from "./errors.js";
import { asJson, checkOptions } from "./options.js";

export { AmbiguityLabError, InputError };

/** @import * as sdk from "./client.js" */

const INPUT_CODES = ["bad_json", "bad_input", "too_large"];
const WORTH_RETRYING = ["unreachable", "unavailable"];
const FIRST_PAUSE_MS = 50;

export class ServiceError extends AmbiguityLabError {
  name = "ServiceError";

  /**
   * @param {string} code
   * @param {string} message
   * @param {number | null} [status]
   */
  constructor(code, message, status = null) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export class GateClient {
  #base;
  #headers = new Headers({ "Content-Type": "application/json" });
  #timeoutMs;
  #retries;

  /**
   * @param {string | URL} url
   * @param {sdk.GateClientOptions} [options]
   */
  constructor(url, options) {
    const { key, timeoutMs = 10_000, retries = 2, ...unknown } = checkOptions(options);
    for (const name of Object.keys(unknown)) {
      throw new InputError(`${name} is not an option; use key, timeoutMs and retries`);
    }
    const base = URL.canParse(url) ? new URL(url) : null;
    if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password) {
      throw new InputError("url must be like http://127.0.0.1:8000, and a key goes in { key }");
    }
    if (!Number.isInteger(timeoutMs) || timeoutMs < 1 || timeoutMs > 3_600_000) {
      throw new InputError("timeoutMs must be a whole number from 1 to 3,600,000");
    }
    if (!Number.isInteger(retries) || retries < 0) {
      throw new InputError("retries must be a whole number, 0 or more");
    }
    if (key !== undefined) {
      if (typeof key !== "string" || !/^[!-~]+$/.test(key.trim())) {
        throw new InputError("key must be ASCII text without spaces");
      }
      this.#headers.set("Authorization", `Bearer ${key.trim()}`);
    }
    this.#base = `${base.origin}${base.pathname.replace(/\/$/, "")}/v1/`;
    this.#timeoutMs = timeoutMs;
    this.#retries = retries;
  }

  /** @type {sdk.GateClient["check"]} */
  async check(text, options) {
    return this.#decide("check", { ...checkOptions(options), text });
  }

  /** @type {sdk.GateClient["checkCall"]} */
  async checkCall(call, options) {
    return this.#decide("check-call", { ...checkOptions(options), call });
  }

  /** @type {sdk.GateClient["analyze"]} */
  async analyze(text, options) {
    return this.#post("analyze", { ...checkOptions(options), text });
  }

  /** @type {sdk.GateClient["preferences"]} */
  async preferences(who) {
    return this.#get("preferences", checkOptions(who));
  }

  /** @type {sdk.GateClient["forget"]} */
  async forget(who) {
    await this.#post("forget", checkOptions(who));
  }

  /** @type {sdk.GateClient["observations"]} */
  async observations(filter) {
    return this.#get("observations", checkOptions(filter));
  }

  /** @type {sdk.GateClient["report"]} */
  async report(filter) {
    return this.#get("report", checkOptions(filter));
  }

  async close() {}

  /**
   * @param {string} route
   * @param {Record<string, unknown>} fields
   */
  async #decide(route, fields) {
    const decision = await this.#post(route, {
      ...fields,
      request_id: fields.request_id ?? crypto.randomUUID(),
    });
    if (typeof decision?.may_proceed === "boolean") return decision;
    throw new ServiceError("bad_reply", "the reply is not a decision; check the service's URL");
  }

  /**
   * @param {string} route
   * @param {object} fields
   */
  #post(route, fields) {
    return this.#call(route, { method: "POST", body: asJson(fields) });
  }

  /**
   * @param {string} route
   * @param {object} fields
   */
  #get(route, fields) {
    const given = Object.entries(fields).filter(([, value]) => value != null);
    return this.#call(`${route}?${new URLSearchParams(given)}`, { method: "GET" });
  }

  /**
   * All the tries of a call share one deadline.
   * @param {string} route
   * @param {RequestInit} request
   */
  async #call(route, request) {
    const deadline = performance.now() + this.#timeoutMs;
    const signal = AbortSignal.timeout(this.#timeoutMs);
    for (let tries = 0; ; tries++) {
      try {
        return await this.#try(route, { ...request, signal });
      } catch (error) {
        const pause = Math.min(FIRST_PAUSE_MS * 2 ** tries, 1000);
        const mayPass = error instanceof ServiceError && WORTH_RETRYING.includes(error.code);
        if (!mayPass || tries >= this.#retries || performance.now() + pause >= deadline)
          throw error;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
  }

  /**
   * @param {string} route
   * @param {RequestInit} request
   */
  async #try(route, request) {
    const url = new URL(route, this.#base);
    let status, text;
    try {
      const response = await fetch(url, { ...request, headers: this.#headers, redirect: "manual" });
      [status, text] = [response.status, await response.text()];
    } catch (error) {
      if (request.signal?.aborted) {
        throw new ServiceError("timeout", `no answer from ${url.host} in ${this.#timeoutMs} ms`);
      }
      const cause = Object(error).cause?.code ?? Object(error).message;
      throw new ServiceError("unreachable", `cannot reach ${url.host}: ${cause}`);
    }
    return readReply(status, text);
  }
}

/**
 * @param {number} status
 * @param {string} text
 */
function readReply(status, text) {
  let reply;
  try {
    reply = JSON.parse(text);
  } catch {
    // A proxy's own error page, which is reported below.
  }
  if (status === 200 && reply !== undefined) return reply;
  const {
    code = [502, 503, 504].includes(status) ? "unavailable" : "bad_reply",
    message = `the reply has status ${status}, and is not the service's`,
  } = reply?.error ?? {};
  throw INPUT_CODES.includes(code)
    ? new InputError(message)
    : new ServiceError(code, message, status);
}
