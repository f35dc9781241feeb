// Start Pyodide and load the engine into it, in a worker or in Node.

import { asEngineError, EngineError } from "./errors.js";
import manifest from "./manifest.js";

/** @import { Call, FileSystem, RuntimeFile } from "./internal.js" */

const DOOR = `
from ambiguity_lab.bridge import dispatch

def call(method, params, names, *arrays):
    return dispatch(method, params, {n: a.to_bytes() for n, a in zip(names, arrays)})

call`;

/** @param {RuntimeFile} file */
export const locate = (file) => new URL(file.path, import.meta.url);

/** @param {RuntimeFile} file */
export const nameOf = (file) => file.path.split("/").at(-1);

/**
 * Refuse a file that is cut short, or is some other file.
 * @param {RuntimeFile} file
 * @param {number} size
 */
export function checkSize(file, size) {
  if (size === file.size) return;
  const [found, expected] = [size, file.size].map((bytes) => bytes.toLocaleString("en"));
  throw new EngineError("damaged", `${nameOf(file)} has ${found} bytes instead of ${expected}.`);
}

/**
 * @param {object} host
 * @param {(file: RuntimeFile) => Promise<Response>} host.open
 * @param {RuntimeFile[]} [host.wheels] Libraries to put on Python's path.
 * @param {(url: URL) => string} host.address How Pyodide is to be told of a file.
 * @param {(error: EngineError) => void} host.onFatal Called if Python itself breaks down.
 * @returns {Promise<(call: Call) => string>}
 */
export async function startPython({ open, wheels = [], address, onFatal }) {
  let call;
  try {
    const bundle = open(manifest.engine).then(inflate);
    const [pyodide] = await Promise.all([loadInterpreter(address, bundle), bundle]);
    for (const wheel of wheels) {
      const path = `/${nameOf(wheel)}`;
      pyodide.FS.writeFile(path, new Uint8Array(await (await open(wheel)).arrayBuffer()));
      pyodide.runPython(`import sys; sys.path.append(${JSON.stringify(path)})`);
    }
    call = pyodide.runPython(DOOR);
  } catch (error) {
    throw asEngineError(error, "damaged", "The engine's files could not be read");
  }
  return ({ method, params, binary }) => {
    try {
      return call(method, params, Object.keys(binary), ...Object.values(binary));
    } catch (error) {
      const failure = asEngineError(error, "crashed", "The engine failed");
      if (Object(error).name !== "PythonError") onFatal(failure);
      throw failure;
    }
  };
}

/**
 * @param {(url: URL) => string} address
 * @param {Promise<Uint8Array>} bundle
 */
async function loadInterpreter(address, bundle) {
  const glue = importScript(manifest.glue);
  const [{ loadPyodide }] = await Promise.all([importScript(manifest.loader), glue]);
  return loadPyodide({
    indexURL: address(new URL(".", locate(manifest.wasm))),
    stdLibURL: address(locate(manifest.stdlib)),
    lockFileContents: manifest.lock,
    createPyodideModule: (await glue).default,
    env: { PYTHONPATH: "/engine" },
    fsInit: (/** @type {FileSystem} */ fs) => bundle.then((files) => unpack(files, fs), never),
  });
}

/** @param {RuntimeFile} file */
function importScript(file) {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ locate(file).href).catch((error) => {
    throw asEngineError(error, "download", `${nameOf(file)} could not be loaded`);
  });
}

/** @param {Response} response */
async function inflate(response) {
  const stream = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Holds Pyodide back when the bundle has failed, which is reported by then. */
const never = () => new Promise(() => {});

/**
 * @param {Uint8Array} bundle A JSON line that maps each path to its size, then the files.
 * @param {FileSystem} fs
 */
function unpack(bundle, fs) {
  let offset = bundle.indexOf(0x0a) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, offset)));
  for (const [path, size] of Object.entries(sizes)) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, bundle.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}
