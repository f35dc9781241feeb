/** What the lab keeps in the browser: named records, each with a version. See `docs/lab.md`. */

import { isObject } from "./shapes.js";

const PREFIX = "ambiguity-lab.";

/** @typedef {"newer" | "damaged" | "blocked"} Problem */

/** @type {Set<() => void>} */
const clearListeners = new Set();

/**
 * One record, kept as `{"version": 1, "<name>": value}` under the key `ambiguity-lab.<name>`.
 * @template T
 */
export class Stored {
  #name;
  #version;
  #fits;
  #area;

  /**
   * @param {string} name
   * @param {number} version
   * @param {(value: any) => boolean} fits Whether a stored value has the shape of this version.
   * @param {"localStorage" | "sessionStorage"} [area]
   */
  constructor(name, version, fits, area = "localStorage") {
    this.#name = name;
    this.#version = version;
    this.#fits = fits;
    this.#area = area;
  }

  get key() {
    return PREFIX + this.#name;
  }

  /** @returns {{value?: T, problem?: Problem}} Neither, if nothing is stored. */
  read() {
    let record;
    try {
      const text = window[this.#area].getItem(this.key);
      if (text === null) return {};
      record = JSON.parse(text);
    } catch (error) {
      return { problem: error instanceof SyntaxError ? "damaged" : "blocked" };
    }
    const { version, [this.#name]: value } = isObject(record) ? record : {};
    if (Number.isInteger(version) && version > this.#version) return { problem: "newer" };
    return version === this.#version && this.#fits(value) ? { value } : { problem: "damaged" };
  }

  /**
   * A record of a newer version is left as it is.
   * @param {T | null} value Null erases the record.
   * @returns {Problem | undefined} Why nothing was written. A full store counts as blocked.
   */
  write(value) {
    if (this.read().problem === "newer") return "newer";
    try {
      const record = JSON.stringify({ version: this.#version, [this.#name]: value });
      if (value === null) window[this.#area].removeItem(this.key);
      else window[this.#area].setItem(this.key, record);
    } catch {
      return "blocked";
    }
  }
}

/** @param {() => void} listener Called once all is erased, to drop what is held in memory too. */
export function onCleared(listener) {
  clearListeners.add(listener);
}

/**
 * Erase every record of the lab's, and nothing of other sites on the same origin.
 * @returns {() => void} Puts them back.
 */
export function clearStored() {
  /** @type {(() => void)[]} */
  const undoing = [];
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      const area = window[name];
      for (const [key, text] of Object.entries(area)) {
        if (!key.startsWith(PREFIX)) continue;
        area.removeItem(key);
        undoing.push(() => area.setItem(key, text));
      }
    } catch {
      // Storage is blocked, so it holds nothing.
    }
  }
  for (const listener of clearListeners) listener();
  return () => {
    for (const undo of undoing) undo();
  };
}
