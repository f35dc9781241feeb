/** The visitor's saved preferences. */

import { data } from "../data.js";
import { isTextsByName } from "./shapes.js";
import { Stored } from "./storage.js";

/** @type {Stored<Record<string, string>>} */
export const record = new Stored(
  "preferences",
  1,
  (value) =>
    isTextsByName(value) && Object.keys(value).every((name) => data.learnable.includes(name)),
);

export class Memory {
  /** Whether the visitor has opted in. Nothing is stored until they do. */
  enabled = false;
  /** @type {Record<string, string>} */
  preferences = {};
  /** @type {import("./storage.js").Problem | undefined} */
  problem;

  constructor() {
    this.reload();
  }

  reload() {
    const { value, problem } = record.read();
    Object.assign(this, { enabled: Boolean(value), preferences: value ?? {}, problem });
  }

  /** @param {Record<string, string> | null} preferences Null opts out, and erases the record. */
  save(preferences) {
    this.problem = record.write(preferences);
    if (this.problem === "newer") return this.reload();
    this.enabled = preferences !== null;
    this.preferences = preferences ?? {};
  }
}
