import type { Analysis, AnalyzeOptions, Gate } from "./index.js";
import { AmbiguityLabError } from "./index.js";

export type * from "./analysis.js";
export type * from "./call.js";
export type * from "./decision.js";
export { AmbiguityLabError, InputError } from "./index.js";

export interface GateClientOptions {
  /** The API key, which also picks the tenant. */
  key?: string;
  /** How long a call may take, with all its tries. By default 10,000. */
  timeoutMs?: number;
  /** How often a call that meets a broken connection or a 503 is sent again. By default 2. */
  retries?: number;
}

/** A `Gate` whose policy and sessions are in a running `ambiguity-lab api`. */
export class GateClient {
  constructor(url: string | URL, options?: GateClientOptions);
  check: Gate["check"];
  checkCall: Gate["checkCall"];
  /** By the tenant's rules, with `rules` laid over them. */
  analyze(text: string, options?: AnalyzeOptions & { tenant?: string }): Promise<Analysis>;
  preferences: Gate["preferences"];
  forget: Gate["forget"];
  observations: Gate["observations"];
  report: Gate["report"];
  /** Does nothing. It lets a client stand in for a `Gate`. */
  close: Gate["close"];
}

/** The service gave no answer, so nothing may proceed. */
export class ServiceError extends AmbiguityLabError {
  constructor(code: string, message: string, status?: number | null);
  /** "timeout", "unreachable", "bad_reply", or the service's own, such as "unavailable". */
  readonly code: string;
  /** The HTTP status, if there was one. */
  readonly status: number | null;
}
