// The worker's side: download the runtime, start Python, and answer calls in order.

import { asEngineError, EngineError } from "./errors.js";
import manifest from "./manifest.js";
import { checkSize, locate, nameOf, startPython } from "./python.js";

/** @import { Call, FromWorker, RuntimeFile, ToWorker } from "./internal.js" */

const PROGRESS_MS = 1000;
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
function download(file, cache) {
  const response = fetchFromNetwork(locate(file), { cache }).then((reply) => {
    if (!reply.ok) throw new Error(`HTTP status ${reply.status}`);
    return reply;
  });
  const summary = `${nameOf(file)} could not be downloaded`;
  const checked = response
    .then((reply) => measure(reply.clone()))
    .then((size) => checkSize(file, size))
    .catch((error) => report("fatal", asEngineError(error, "download", summary)));
  return { response, checked };
}

/** @param {Response} response */
async function measure({ body }) {
  let size = 0;
  let reported = 0;
  const counter = new WritableStream({
    write(chunk) {
      size += chunk.length;
      if (Date.now() - reported < PROGRESS_MS) return;
      reported = Date.now();
      post({ type: "progress" });
    },
  });
  await body?.pipeTo(counter);
  return size;
}

/**
 * Some hosts give WebAssembly another type, which browsers refuse to compile. A response of the
 * right type is left alone, so that the browser can keep its compiled code for the next visit.
 * @param {Response} response
 */
function asWasm(response) {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

/** @param {{reload: boolean, libraries: boolean}} options */
async function start({ reload, libraries }) {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new EngineError("unsupported", "This browser is too old, or has WebAssembly turned off.");
  }
  const wheels = libraries ? [manifest.library] : [];
  const downloads = new Map(
    [manifest.wasm, manifest.stdlib, manifest.engine, ...wheels].map((file) => [
      locate(file).href,
      download(file, reload ? "reload" : "default"),
    ]),
  );
  // An import cannot bypass the cache, so these renew its copies first.
  const scripts = reload ? [manifest.loader, manifest.glue] : [];
  await Promise.all(scripts.map((file) => download(file, "reload").checked));
  /**
   * A bad download explains a failure better than its consequences do, so it is reported first.
   * @param {unknown} error
   * @param {string} summary
   * @returns {Promise<never>}
   */
  const fail = async (error, summary) => {
    await Promise.all([...downloads.values()].map(({ checked }) => checked));
    report("fatal", asEngineError(error, "damaged", summary));
    throw error;
  };
  // Pyodide fetches and compiles for itself, and waits for ever if either fails. In this worker it
  // gets the downloads above, already under way, and nothing else.
  globalThis.fetch = async (url) => downloads.get(String(url))?.response ?? Response.error();
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) =>
    instantiateStreaming(asWasm(await source), imports).catch((error) =>
      fail(error, `${nameOf(manifest.wasm)} could not run`),
    );
  const started = await startPython({
    wheels,
    open: (file) => fetch(locate(file)),
    address: String,
    onFatal: (error) => report("fatal", error),
  }).catch((error) => fail(error, "The engine could not start"));
  // Python reads a wheel only on first use, so its damage would not have shown yet.
  await Promise.all([...downloads.values()].map(({ checked }) => checked));
  return started;
}

/** @type {(call: Call) => string} */
let call;

/** @param {ToWorker} data */
export async function answer(data) {
  try {
    if (data.type === "start") call = await start(data);
    post({ type: "reply", json: data.type === "call" ? call(data) : "" });
  } catch (error) {
    report("error", asEngineError(error, "crashed", "The engine failed"));
  }
}
