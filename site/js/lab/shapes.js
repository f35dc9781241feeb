/** Checks for values that come from outside: a link, the browser's storage, a pasted transcript. */

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value */
export function isText(value) {
  return typeof value === "string";
}

/** @param {unknown} value */
export function isTextsByName(value) {
  return isObject(value) && Object.values(value).every(isText);
}

/**
 * Enough for the editor to show a message. The engine checks the rest.
 * @param {unknown} value
 */
export function isTurn(value) {
  if (!isObject(value) || !isText(value.role)) return false;
  if (!("content" in value)) return value.role === "assistant";
  return value.content === null || isText(value.content) || Array.isArray(value.content);
}
