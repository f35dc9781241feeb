// The page's side of the worker.

import { EngineError } from "./errors.js";

/** @import { FromWorker, Host, HostOptions, ToWorker } from "./internal.js" */

/** A slow download may take as long as it likes. Only silence ends it. */
const SILENCE_SECONDS = 45;
/** The modules that the worker is made of. */
const SCRIPTS = ["worker.js", "python.js", "manifest.js", "errors.js"];

/**
 * A file that once arrived damaged may sit in the browser's cache, where even a reload of the page
 * does not reach it. So a start that fails is tried once more, past the cache.
 * @param {HostOptions} options
 * @returns {Promise<Host>}
 */
export function startWorker(options) {
  return attempt(options).catch((error) => {
    if (options.reload || !["download", "damaged"].includes(error.code)) throw error;
    return attempt({ ...options, reload: true });
  });
}

/**
 * @param {HostOptions} options
 * @returns {Promise<Host>}
 */
async function attempt({ base, reload, libraries, signal, onFailure }) {
  const source = bootstrap(base, reload);
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module", name: "ambiguity-lab" });

  /** @type {{resolve(json: string): void, reject(error: unknown): void}[]} */
  const waiting = [];
  /** @param {ToWorker} message */
  const send = (message) =>
    /** @type {Promise<string>} */ (
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        worker.postMessage(message);
        waiting.push({ resolve, reject });
      })
    );
  /** @param {unknown} reason */
  const end = (reason) => {
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(reason);
  };
  /** @type {(error: EngineError) => void} Until the start, a failure ends only this attempt. */
  let fail = end;
  const silence = watchdog(() => {
    const message = `Nothing of the engine arrived for ${SILENCE_SECONDS} seconds.`;
    fail(new EngineError("timeout", message));
  });

  worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (data.type === "progress") return silence.restart();
    if (data.type === "reply") return waiting.shift()?.resolve(data.json);
    const error = new EngineError(data.failure.code, data.failure.message);
    return data.type === "fatal" ? fail(error) : waiting.shift()?.reject(error);
  });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    fail(
      event.message
        ? new EngineError("crashed", `The engine failed (${event.message}).`)
        : new EngineError("unsupported", "The browser would not start the engine's worker."),
    );
  });
  signal.addEventListener("abort", () => end(signal.reason));

  try {
    await send({ type: "start", reload, libraries });
  } catch (error) {
    end(error);
    throw error;
  } finally {
    silence.stop();
    URL.revokeObjectURL(script);
  }
  fail = onFailure;
  return { send: (call) => send({ type: "call", ...call }) };
}

/**
 * The script of a Blob, because a page's security policy does not bind a worker loaded by its URL.
 * The import is dynamic, because Firefox sends a Blob's static imports past the service worker.
 * @param {URL} base
 * @param {boolean} reload An import cannot bypass the cache, so a fetch renews its copies first.
 */
function bootstrap(base, reload) {
  /** @type {FromWorker} */
  const unreachable = {
    type: "fatal",
    failure: { code: "download", message: "The engine's scripts could not be downloaded." },
  };
  const urls = SCRIPTS.map((name) => new URL(name, base));
  return `const renew = async (url) => (await fetch(url, { cache: "reload" })).blob();
    const loaded = Promise.all(${JSON.stringify(reload ? urls : [])}.map(renew))
      .then(() => import(${JSON.stringify(urls[0])}))
      .then(({ answer }) => answer ?? Promise.reject())
      .catch(() => postMessage(${JSON.stringify(unreachable)}));
    onmessage = async ({ data }) => (await loaded)?.(data);`;
}

/** @param {() => void} bark */
function watchdog(bark) {
  let timer = setTimeout(bark, SILENCE_SECONDS * 1000);
  let stopped = false;
  return {
    restart() {
      clearTimeout(timer);
      if (!stopped) timer = setTimeout(bark, SILENCE_SECONDS * 1000);
    },
    stop() {
      clearTimeout(timer);
      stopped = true;
    },
  };
}
