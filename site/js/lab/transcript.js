/** Read a pasted conversation, and get at the text of a message in either maker's form. */

import { isObject, isText, isTurn } from "./shapes.js";

/** @typedef {import("../data.js").Turn} Turn */

const SPEAKERS = {
  user: "user|human|you|me|customer|ユーザー|ユーザ|あなた",
  assistant: "assistant|ai|agent|bot|model|chatgpt|claude|gemini|アシスタント",
  system: "system|developer|システム",
  tool: "tool",
};
const NAMES = Object.entries(SPEAKERS).map(([role, names]) => `(?<${role}>${names})`);
/** "User:", "**User:**", "> User:", "[10:02] User:" and "You said:". */
const LABEL = new RegExp(
  String.raw`^[\s>#*]*(?:\[[\d\s:./apm-]+\]\s*)?(?:${NAMES.join("|")})(?: said)?\** ?[:：](?:\*\*)?`,
  "i",
);
const TEXT_PARTS = ["text", "input_text", "output_text"];

/** Its message is a sentence for the visitor. */
export class TranscriptError extends Error {}

/**
 * @param {string} pasted
 * @returns {Turn[]}
 */
export function readTranscript(pasted) {
  const text = pasted.trim();
  if (!text) throw new TranscriptError("The transcript is empty.");
  return /^[[{]/.test(text) && !LABEL.test(text) ? readJson(text) : readLines(pasted);
}

/** @param {string} text */
function readJson(text) {
  let value;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new TranscriptError(`This starts like JSON, but is not valid. ${error}`);
  }
  const turns = isObject(value) ? (value.messages ?? [value]) : value;
  if (!Array.isArray(turns) || !turns.length) {
    throw new TranscriptError("This JSON holds no list of messages.");
  }
  const bad = turns.findIndex((turn) => !isTurn(turn));
  if (bad >= 0) {
    throw new TranscriptError(
      `Message ${bad + 1} must have a role and content, like {"role": "user", "content": "Hello"}.`,
    );
  }
  return turns;
}

/** @param {string} text */
function readLines(text) {
  /** @type {{role: string, lines: string[]}[]} */
  const turns = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const label = LABEL.exec(line);
    const role = Object.keys(SPEAKERS).find((name) => label?.groups?.[name]);
    if (label && role) turns.push({ role, lines: [line.slice(label[0].length)] });
    else if (turns.length) turns.at(-1)?.lines.push(line);
    else if (line.trim()) {
      throw new TranscriptError(
        `Line ${index + 1} does not say who is speaking. Start it with “User:” or “Assistant:”.`,
      );
    }
  }
  return turns.map(({ role, lines }) => ({ role, content: lines.join("\n").trim() }));
}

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
