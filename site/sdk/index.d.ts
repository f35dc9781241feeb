import type { Analysis, AnalyzeOptions, Preferences } from "./analysis.js";
import type { CallDecision, CallOptions, CheckCallOptions } from "./call.js";
import type {
  CheckOptions,
  Decision,
  Mode,
  Observation,
  PolicyFile,
  RecordFilter,
  Report,
  Who,
} from "./decision.js";

export type * from "./analysis.js";
export type * from "./call.js";
export type * from "./decision.js";

/** Say whether an agent should act on the instruction `text`, or ask first. */
export function analyze(text: string, options?: AnalyzeOptions): Promise<Analysis>;

/** The preferences that the user stated in a request that went ahead. */
export function learn(analysis: Analysis): Promise<Preferences>;

export interface GateOptions {
  /** A policy file's text, in TOML or JSON, or the same as an object. */
  policy?: PolicyFile | string;
  /** Overrides the policy's mode. */
  mode?: Mode;
  /** By default the shared `engine`. */
  engine?: Engine;
}

/** Decides whether to act or to ask, and remembers each session's open question in memory. */
export class Gate {
  /** A bad policy is reported by the first call. */
  constructor(options?: GateOptions);
  check(text: string, options?: CheckOptions): Promise<Decision>;
  /** Check a tool call, in any provider's form, against the whole conversation so far. */
  checkCall(call: object, options?: CheckCallOptions): Promise<CallDecision>;
  /** What has been learned of a user, if the policy turns learning on. */
  preferences(who?: Who): Promise<Preferences>;
  /** Clear what is kept of a session or a user. */
  forget(who?: Who): Promise<void>;
  /** The record, for one tenant unless `all_tenants` is set. */
  observations(filter?: RecordFilter): Promise<Observation[]>;
  /** Counts over the same rows. */
  report(filter?: RecordFilter): Promise<Report>;
  /** Free the gate and its sessions. */
  close(): Promise<void>;
}

/** The engine that `analyze`, `learn` and gates share. It starts when it is first used. */
export const engine: Engine;

export type EngineStatus = "idle" | "loading" | "ready" | "failed";

export interface EngineOptions {
  /** In a browser, where this package's folder is served, if a bundler has moved its scripts. */
  baseUrl?: string | URL;
  /** @internal For the lab's logs panel: also load the library that the log readers need. */
  libraries?: boolean;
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
  /** As a gate's `checkCall`, with no session and no record. */
  checkCall(
    call: object,
    options?: CallOptions & { policy?: PolicyFile | string },
  ): Promise<CallDecision>;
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
