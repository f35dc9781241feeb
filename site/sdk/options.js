// Check what a caller passes, before it crosses to Python.

import { InputError } from "./errors.js";

/**
 * @template {object} Options
 * @param {Options | undefined} options
 * @returns {Partial<Options>}
 */
export function checkOptions(options) {
  if (options === undefined || (typeof options === "object" && !Array.isArray(options))) {
    return options ?? {};
  }
  throw new InputError("the options must be an object, such as { context: [...] }");
}

/** @param {object} values */
export function asJson(values) {
  try {
    return JSON.stringify(values, refuseLoss);
  } catch (error) {
    throw new InputError(`the arguments must be JSON values: ${Object(error).message}`);
  }
}

/**
 * Refuse what JSON would silently turn into `{}` or `null`.
 * @param {string} key
 * @param {unknown} value
 */
function refuseLoss(key, value) {
  if (value instanceof Map || value instanceof Set || value instanceof Promise) {
    throw new TypeError(`${key} is a ${value.constructor.name}`);
  }
  if (typeof value === "number" && !Number.isFinite(value))
    throw new TypeError(`${key} is ${value}`);
  return value;
}
