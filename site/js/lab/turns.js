/** Get at the text of a message that the editor shows, and leave its other parts as they are. */

import { isText } from "./shapes.js";

/** @typedef {import("../data.js").Turn} Turn */

const TEXT_PARTS = ["text", "input_text", "output_text"];

/** @param {any} part */
function isTextPart(part) {
  return isText(part) || (TEXT_PARTS.includes(part?.type) && isText(part.text));
}

/** @param {Turn} turn */
export function textOf({ content }) {
  if (!Array.isArray(content)) return /** @type {string} */ (content ?? "");
  return content
    .filter(isTextPart)
    .map((part) => part.text ?? part)
    .join("\n");
}

/**
 * A message's images, files and tool results.
 * @param {Turn} turn
 * @returns {any[]}
 */
export function otherParts({ content }) {
  return Array.isArray(content) ? content.filter((part) => !isTextPart(part)) : [];
}

/**
 * @param {Turn} turn
 * @param {string} text
 */
export function withText(turn, text) {
  const others = otherParts(turn);
  return { ...turn, content: others.length ? [{ type: "text", text }, ...others] : text };
}
