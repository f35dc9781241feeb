// What the SDK's own modules pass to each other.

import type { EngineError, EngineErrorCode } from "./index.js";

/** One call to the bridge. `params` is a JSON object, and `binary` the parameters that are bytes. */
export interface Call {
  method: string;
  params: string;
  binary: Record<string, Uint8Array>;
}

/** A place where Python runs: a worker, or this Node process. */
export interface Host {
  /** Resolves with the bridge's reply, as JSON. */
  send(call: Call): Promise<string>;
}

export interface HostOptions {
  /** The folder that holds the SDK. */
  base: URL;
  /** Whether to download again what the browser has cached. */
  reload: boolean;
  /** Whether to add the library that the log readers need. */
  libraries: boolean;
  /** Aborts when the host is to shut down. */
  signal: AbortSignal;
  /** Reports that the host cannot go on. */
  onFailure(error: EngineError): void;
}

export interface RuntimeFile {
  path: string;
  size: number;
}

/** The part of Pyodide's file system that the SDK uses. */
export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
}

/** An `EngineError`, as it crosses from the worker. */
export interface Failure {
  code: EngineErrorCode;
  message: string;
}

export type ToWorker =
  { type: "start"; reload: boolean; libraries: boolean } | ({ type: "call" } & Call);

/** Each message to the worker gets one "reply" or "error", in order. */
export type FromWorker =
  | { type: "progress" }
  | { type: "reply"; json: string }
  | { type: "error"; failure: Failure }
  | { type: "fatal"; failure: Failure };
