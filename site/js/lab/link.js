/** Share links: every input, as a URL fragment. The form is described in `docs/lab.md`. */

import { isObject, isText, isTextsByName, isTurn } from "./shapes.js";

/** @typedef {import("./lab.js").Inputs} Inputs */

const VERSION = 1;
const MOST_CHARACTERS = 64_000;
const MOST_BYTES = 2_000_000;
const MOST_DEPTH = 32;

/** @type {Record<keyof Inputs, (value: any) => boolean>} */
const SHAPES = {
  text: isText,
  context: (value) => Array.isArray(value) && value.every(isTurn),
  attachments: (value) => Array.isArray(value) && value.every(isText),
  answers: isTextsByName,
  preferences: isTextsByName,
  rules: (value) => value === "standard" || value === "reference",
  policy: isObject,
};

/** Its message is a sentence for the visitor. */
export class LinkError extends Error {}

/** @param {Inputs} inputs */
export async function encode(inputs) {
  const json = new Blob([JSON.stringify(inputs)]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (fragment.length > MOST_CHARACTERS || json.size > MOST_BYTES || !isShallow(inputs)) {
    throw new LinkError(
      "This is too much for a link. Shorten the instruction or the conversation.",
    );
  }
  return fragment;
}

/**
 * @param {string} fragment
 * @returns {Promise<Inputs>}
 */
export async function decode(fragment) {
  const [, version, payload = ""] = /^v(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(version) > VERSION) {
    throw new LinkError("This link was made by a newer version of the lab.");
  }
  if (fragment.length > MOST_CHARACTERS) throw tooLarge();
  if (Number(version) !== VERSION) throw damaged();
  let value;
  try {
    value = JSON.parse(await unpack(payload));
  } catch (error) {
    throw error instanceof LinkError ? error : damaged();
  }
  const fields = Object.entries(SHAPES);
  if (!isObject(value) || !isShallow(value) || !fields.every(([name, fits]) => fits(value[name]))) {
    throw damaged();
  }
  return /** @type {Inputs} */ (Object.fromEntries(fields.map(([name]) => [name, value[name]])));
}

/**
 * Inflate piece by piece, so that a small link cannot fill the memory.
 * @param {string} payload
 */
async function unpack(payload) {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let [text, size] = ["", 0];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > MOST_BYTES) throw tooLarge();
    text += decoder.decode(piece.value, { stream: true });
  }
  return text + decoder.decode();
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isShallow(value, depth = MOST_DEPTH) {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((item) => isShallow(item, depth - 1));
}

function damaged() {
  return new LinkError("This link is damaged; it may have been cut short when it was copied.");
}

function tooLarge() {
  return new LinkError("This link is too large to open.");
}
