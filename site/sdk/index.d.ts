import type { Analysis, AnalyzeOptions, Preferences } from "./analysis.js";

export type * from "./analysis.js";

/** Say whether an agent should act on the instruction `text`, or ask first. */
export function analyze(text: string, options?: AnalyzeOptions): Promise<Analysis>;

/** The preferences that the user stated in a request that went ahead. */
export function learn(analysis: Analysis): Promise<Preferences>;

/** The engine that `analyze`, `learn` and gates share. It starts when it is first used. */
export const engine: Engine;

export type EngineStatus = "idle" | "loading" | "ready" | "failed";

export interface EngineOptions {
  /** In a browser, where this package's folder is served, if a bundler has moved its scripts. */
  baseUrl?: string | URL;
}

/** A running copy of the Python engine: a worker in a browser, part of the process in Node. */
export class Engine {
  constructor(options?: EngineOptions);
  readonly status: EngineStatus;
  /** Why the status is "failed". */
  readonly error: EngineError | null;
  /** Load the engine now rather than on first use. After a failure, this tries again. */
  start(): Promise<void>;
  /** Free the engine and all its state. Calls still waiting are rejected. */
  close(): void;
  /** Hear of each change of status. Returns a function that unsubscribes. */
  subscribe(listener: (engine: Engine) => void): () => void;
  analyze(text: string, options?: AnalyzeOptions): Promise<Analysis>;
  learn(analysis: Analysis): Promise<Preferences>;
  /**
   * Call the Python bridge directly, with JSON values or bytes.
   * @internal The lab's panels use this. Its methods may change in any release.
   */
  // biome-ignore lint/suspicious/noExplicitAny: like JSON.parse, the caller knows the shape.
  call(method: string, params?: object): Promise<any>;
}

/** Base of every error that this package throws on purpose. */
export class AmbiguityLabError extends Error {}

/** The caller passed something that cannot be used. The message says what, and how to fix it. */
export class InputError extends AmbiguityLabError {}

export type EngineErrorCode =
  "download" | "damaged" | "unsupported" | "timeout" | "crashed" | "closed";

/** The engine could not start, or could not finish a call. */
export class EngineError extends AmbiguityLabError {
  constructor(code: EngineErrorCode, message: string);
  readonly code: EngineErrorCode;
}
