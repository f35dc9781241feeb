// Ambiguity Lab for TypeScript and JavaScript. index.d.ts documents every name.

import { engine } from "./engine.js";

export { Engine, engine } from "./engine.js";
export { AmbiguityLabError, EngineError, InputError } from "./errors.js";
export { Gate } from "./gate.js";

/** @type {import("./index.js").Engine["analyze"]} */
export const analyze = (text, options) => engine.analyze(text, options);

/** @type {import("./index.js").Engine["learn"]} */
export const learn = (analysis) => engine.learn(analysis);
