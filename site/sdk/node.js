// Run Python inside this Node process.

import { readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { asEngineError } from "./errors.js";
import manifest from "./manifest.js";
import { checkSize, locate, nameOf, startPython } from "./python.js";

/**
 * @param {import("./internal.js").HostOptions} options
 * @returns {Promise<import("./internal.js").Host>}
 */
export async function startInProcess({ onFailure }) {
  // Pyodide waits for ever on a file that it cannot load, so look first.
  for (const file of [manifest.wasm, manifest.stdlib, manifest.engine]) {
    const { size } = await stat(locate(file)).catch((error) => {
      throw asEngineError(error, "download", `${nameOf(file)} could not be read`);
    });
    checkSize(file, size);
  }
  const call = await startPython({
    open: async (file) => new Response(await readFile(locate(file))),
    address: (url) => fileURLToPath(url),
    onFatal: onFailure,
  });
  return { send: async (request) => call(request) };
}
