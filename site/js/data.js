/** What the build tells the scripts: see `page/content.py`. */

import { find } from "./dom.js";

/**
 * @typedef {import("../sdk/index.js").Analysis} Analysis
 * @typedef {"standard" | "reference"} RuleSet
 * @typedef {{role: string, content?: any}} Turn
 * @typedef {{id: string, label: string, text: string, context: Turn[],
 *   results: Record<RuleSet, Analysis>, gloss?: string}} Example
 * @typedef {{state: string, tone: string, label: string, low: number, high: number}} Look
 */

/**
 * @type {{states: Look[], types: Record<string, string>, tags: Record<string, string>,
 *   learnable: string[], opening: string, presets: Example[], scenes: Example[]}}
 */
export const data = JSON.parse(find("#page-data").textContent ?? "");

export const examples = [...data.presets, ...data.scenes];

/** @param {string | null | undefined} id */
export function example(id) {
  const found = examples.find((entry) => entry.id === id);
  if (!found) throw new Error(`unknown example ${id}`);
  return found;
}
