/** Share links: every input, as a URL fragment. The form is described in `docs/lab.md`. */

import { isObject, isTextsByName, shaped } from "./shapes.js";
import { pick, REQUEST, SETTINGS } from "./work.js";

/** @typedef {import("./lab.js").Inputs} Inputs */

const VERSION = 2;
const MOST_CHARACTERS = 64_000;
const MOST_BYTES = 2_000_000;
const MOST_DEPTH = 32;
/** What follows the payload is let be: a mail or a chat often adds a full stop or a bracket. */
const LINK = /^#v(\d+)(?:\.([\w-]*)|$)/;
const FIELDS = { ...REQUEST, preferences: isTextsByName, ...SETTINGS };
/** The fields that version 1 lacks, as they are when unused. */
const SINCE_VERSION_2 = { call: null, declared: {} };

/** Its message is a sentence for the visitor. */
export class LinkError extends Error {}

/** @param {string} hash Any other fragment names a section, or nothing. */
export function isLink(hash) {
  return LINK.test(hash);
}

/** @param {Record<string, any>} inputs What a link holds of them. */
export function shared(inputs) {
  return pick(inputs, FIELDS);
}

/** @param {Inputs} inputs Written in the oldest version that can hold them. */
export async function encode(inputs) {
  const { call, declared, ...older } = shared(inputs);
  const version = call || Object.keys(declared).length ? 2 : 1;
  const json = new Blob([JSON.stringify(version === 1 ? older : shared(inputs))]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `v${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (fragment.length > MOST_CHARACTERS || json.size > MOST_BYTES || !isShallow(inputs)) {
    throw new LinkError(
      "This is too much for a link. Shorten the instruction or the conversation.",
    );
  }
  return `#${fragment}`;
}

/**
 * @param {string} hash
 * @returns {Promise<Inputs>}
 */
export async function decode(hash) {
  const [fragment = "", digits, payload = ""] = LINK.exec(hash) ?? [];
  const version = Number(digits);
  if (version > VERSION) throw new LinkError("This link was made by a newer version of the lab.");
  if (fragment.length - 1 > MOST_CHARACTERS) throw tooLarge();
  let value;
  try {
    value = JSON.parse(await unpack(payload));
  } catch (error) {
    throw error instanceof LinkError ? error : damaged();
  }
  if (version === 1 && isObject(value)) Object.assign(value, SINCE_VERSION_2);
  if (!version || !isShallow(value) || !shaped(FIELDS)(value)) throw damaged();
  return /** @type {Inputs} */ (shared(value));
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
