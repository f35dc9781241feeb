/** What the build tells the scripts: see `page/content.py`. */

import { find } from "./dom.js";

/**
 * @typedef {import("../sdk/index.js").Analysis} Analysis
 * @typedef {"standard" | "reference"} RuleSet
 * @typedef {{role: string, content?: any, tool_calls?: any[]}} Turn
 * @typedef {{id: string, label: string, text: string, context: Turn[],
 *   call: import("./lab/work.js").Call | null}} Example
 * @typedef {Example & {results: Record<RuleSet, Analysis>,
 *   profiles: Record<RuleSet, Record<string, string>>, gloss?: string}} Instruction
 * @typedef {Example & {decision: import("../sdk/index.js").CallDecision}} ToolCall
 * @typedef {{state: string, tone: string, label: string, low: number, high: number}} Look
 */

/**
 * @type {{states: Look[], types: Record<string, string>, tags: Record<string, string>,
 *   stakes: Record<string, {label: string, meaning: string}>, learnable: string[], profile: string,
 *   opening: string, presets: Instruction[], scenes: Instruction[], calls: ToolCall[],
 *   rehearsal: string[]}}
 */
export const data = JSON.parse(find("#page-data").textContent ?? "");

export const examples = [...data.presets, ...data.scenes, ...data.calls];

/** @param {string | null | undefined} id */
export function example(id) {
  const found = examples.find((entry) => entry.id === id);
  if (!found) throw new Error(`unknown example ${id}`);
  return found;
}
