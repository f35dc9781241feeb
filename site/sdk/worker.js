// The worker's side: download the runtime, start Python, and answer calls in order.

import { asEngineError, EngineError } from "./errors.js";
import manifest from "./manifest.js";
import { checkSize, locate, nameOf, startPython } from "./python.js";

/** @import { Call, FromWorker, RuntimeFile, ToWorker } from "./internal.js" */

const fetchFromNetwork = fetch;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/**
 * @param {"error" | "fatal"} type
 * @param {EngineError} error
 */
const report = (type, { code, message }) => post({ type, failure: { code, message } });

/**
 * Fetch a file, telling the page of progress and of any failure.
 * @param {RuntimeFile} file
 * @param {RequestCache} cache
 */
async function download(file, cache) {
  const summary = `${nameOf(file)} could not be downloaded`;
  /** @param {unknown} error */
  const fail = (error) => report("fatal", asEngineError(error, "download", summary));
  const counter = countBytes(file);
  fetchFromNetwork(locate(file), { cache })
    .then((response) => {
      if (!response.ok || !response.body) throw new Error(`HTTP status ${response.status}`);
      return response.body.pipeTo(counter.writable, { preventAbort: true });
    })
    .then(counter.check)
    .catch(fail);
  // Some hosts give WebAssembly another type, which browsers refuse to compile.
  return new Response(counter.readable, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {RuntimeFile} file */
function countBytes(file) {
  let size = 0;
  const { readable, writable } = new TransformStream(
    {
      transform(chunk, stream) {
        size += chunk.length;
        post({ type: "progress" });
        stream.enqueue(chunk);
      },
    },
    {},
    { highWaterMark: Number.POSITIVE_INFINITY },
  );
  return { readable, writable, check: () => checkSize(file, size) };
}

/** @param {boolean} reload */
function start(reload) {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new EngineError("unsupported", "This browser is too old, or has WebAssembly turned off.");
  }
  const downloads = new Map(
    [manifest.wasm, manifest.stdlib, manifest.engine].map((file) => [
      locate(file).href,
      download(file, reload ? "reload" : "default"),
    ]),
  );
  // Pyodide fetches and compiles for itself, and waits for ever if either fails. In this worker it
  // gets the downloads above, already under way, and nothing else.
  globalThis.fetch = async (url) => downloads.get(String(url)) ?? Response.error();
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (source, imports) =>
    instantiateStreaming(source, imports).catch((error) => {
      report("fatal", asEngineError(error, "damaged", `${nameOf(manifest.wasm)} could not run`));
      throw error;
    });
  return startPython({
    open: (file) => fetch(locate(file)),
    address: String,
    onFatal: (error) => report("fatal", error),
  });
}

/** @type {(call: Call) => string} */
let call;

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.type === "start") call = await start(data.reload);
    post({ type: "reply", json: data.type === "call" ? call(data) : "" });
  } catch (error) {
    report("error", asEngineError(error, "crashed", "The engine failed"));
  }
});
