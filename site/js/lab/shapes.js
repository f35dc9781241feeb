/** Checks for values that come from outside: a link, or the browser's storage. */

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

/** @typedef {(value: any) => boolean} Check */

/** @type {(fits: Check) => Check} */
export const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);

/** @type {(fits: Check) => Check} */
export const orNull = (fits) => (value) => value === null || fits(value);

/** @type {(fields: Record<string, Check>) => Check} */
export const shaped = (fields) => (value) =>
  isObject(value) && Object.entries(fields).every(([name, fits]) => fits(value[name]));
