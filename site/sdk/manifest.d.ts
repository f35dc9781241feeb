// The build writes manifest.js: where the runtime's files are, relative to it, and their sizes.

import type { RuntimeFile } from "./internal.js";

declare const manifest: Record<"loader" | "glue" | "wasm" | "stdlib" | "engine", RuntimeFile> & {
  lock: object;
};
export default manifest;
