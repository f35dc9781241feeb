/** The visitor's saved preferences. The stored form is described in `docs/lab.md`. */

import { data } from "../data.js";
import { isObject, isTextsByName } from "./shapes.js";

export const KEY = "ambiguity-lab.preferences";
const VERSION = 1;

export class Memory {
  /** Whether the visitor has opted in. Nothing is stored until they do. */
  enabled = false;
  /** @type {Record<string, string>} */
  preferences = {};
  /** @type {"newer" | "damaged" | "blocked" | null} */
  problem = null;

  constructor() {
    this.reload();
  }

  reload() {
    Object.assign(this, { enabled: false, preferences: {}, problem: null }, readStored());
  }

  /** @param {Record<string, string> | null} preferences Null opts out, and erases the record. */
  save(preferences) {
    if (readStored().problem === "newer") return this.reload();
    this.enabled = preferences !== null;
    this.preferences = preferences ?? {};
    this.problem = null;
    try {
      if (preferences) localStorage.setItem(KEY, JSON.stringify({ version: VERSION, preferences }));
      else localStorage.removeItem(KEY);
    } catch {
      this.problem = "blocked";
    }
  }
}

/** @returns {Partial<Memory>} */
function readStored() {
  let stored;
  try {
    const text = localStorage.getItem(KEY);
    if (text === null) return {};
    stored = JSON.parse(text);
  } catch (error) {
    return { problem: error instanceof SyntaxError ? "damaged" : "blocked" };
  }
  const { version, preferences } = isObject(stored) ? stored : /** @type {any} */ ({});
  if (Number.isInteger(version) && version > VERSION) return { problem: "newer" };
  const sound =
    version === VERSION &&
    isTextsByName(preferences) &&
    Object.keys(preferences).every((name) => data.learnable.includes(name));
  return sound ? { enabled: true, preferences } : { problem: "damaged" };
}
