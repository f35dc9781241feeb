// The build writes manifest.js: where the runtime's files are, relative to it, and their sizes.

import type { RuntimeFile } from "./internal.js";

type Part = "loader" | "glue" | "wasm" | "stdlib" | "engine" | "library";

declare const manifest: Record<Part, RuntimeFile> & { lock: object };
export default manifest;
