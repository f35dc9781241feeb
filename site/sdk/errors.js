/** Base of every error that the SDK throws on purpose. */
export class AmbiguityLabError extends Error {
  name = "AmbiguityLabError";
}

/** The caller passed something that cannot be used. */
export class InputError extends AmbiguityLabError {
  name = "InputError";
}

/** The engine could not start, or could not finish a call. */
export class EngineError extends AmbiguityLabError {
  name = "EngineError";

  /**
   * @param {import("./index.js").EngineErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Any thrown value as an `EngineError`.
 * @param {unknown} error
 * @param {import("./index.js").EngineErrorCode} code
 * @param {string} summary
 */
export function asEngineError(error, code, summary) {
  if (error instanceof EngineError) return error;
  // A Python traceback names its error on the last line.
  const text = String(Object(error).message ?? error);
  return new EngineError(code, `${summary} (${text.trim().split("\n").at(-1)}).`);
}
