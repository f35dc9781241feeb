// Usage: node precompile.mjs FOLDER. Runs precompile.py in the Pyodide that FOLDER holds.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2] ?? ".";
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  const pyodide = await loadPyodide({
    indexURL: folder,
    env: { PYTHONPATH: "/engine", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
    /** @param {any} fs */
    async fsInit(fs) {
      fs.mkdir("/engine");
      fs.mount(fs.filesystems.NODEFS, { root: join(folder, "engine") }, "/engine");
    },
  });
  pyodide.mountNodeFS("/work", folder);
  pyodide.runPython(await readFile(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
