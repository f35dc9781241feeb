// The page's side of the worker.

import { EngineError } from "./errors.js";

/** @import { FromWorker, Host, HostOptions, ToWorker } from "./internal.js" */

/** A slow download may take as long as it likes. Only silence ends it. */
const SILENCE_SECONDS = 45;

/**
 * @param {HostOptions} options
 * @returns {Promise<Host>}
 */
export async function startWorker({ base, reload, signal, onFailure }) {
  const source = bootstrap(new URL("worker.js", base));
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
  const silence = watchdog(() => {
    const message = `Nothing of the engine arrived for ${SILENCE_SECONDS} seconds.`;
    onFailure(new EngineError("timeout", message));
  });

  worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (data.type === "progress") return silence.restart();
    if (data.type === "reply") return waiting.shift()?.resolve(data.json);
    const error = new EngineError(data.failure.code, data.failure.message);
    return data.type === "fatal" ? onFailure(error) : waiting.shift()?.reject(error);
  });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onFailure(
      event.message
        ? new EngineError("crashed", `The engine failed (${event.message}).`)
        : new EngineError("unsupported", "The browser would not start the engine's worker."),
    );
  });
  signal.addEventListener("abort", () => {
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(signal.reason);
  });

  try {
    await send({ type: "start", reload });
  } finally {
    silence.stop();
    URL.revokeObjectURL(script);
  }
  return { send: (call) => send({ type: "call", ...call }) };
}

/**
 * The script of a Blob, because a page's security policy does not bind a worker loaded by its URL.
 * The import is dynamic, because Firefox sends a Blob's static imports past the service worker.
 * @param {URL} module
 */
function bootstrap(module) {
  /** @type {FromWorker} */
  const unreachable = {
    type: "fatal",
    failure: { code: "download", message: "The engine's scripts could not be downloaded." },
  };
  return `const loaded = import(${JSON.stringify(module)})
      .catch(() => postMessage(${JSON.stringify(unreachable)}));
    onmessage = async ({ data }) => (await loaded)?.answer(data);`;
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
