/** All that a visitor has on the page, as plain values that a link or the browser can hold. */

import { data, example, examples } from "../data.js";
import { isObject, isText, isTextsByName, isTurn, listOf, orNull, shaped } from "./shapes.js";

/**
 * @typedef {import("../data.js").Turn} Turn
 * @typedef {"instruction" | "call"} View
 * @typedef {"example" | "link" | "log" | "visitor"} Origin
 * @typedef {{proposed: string, tools: string, today: string}} Call Each as it is typed.
 *
 * @typedef {object} Request What is judged: `call` if there is one, and otherwise `text`.
 * @property {string} text
 * @property {Turn[]} context
 * @property {string[]} attachments
 * @property {Record<string, string>} answers
 * @property {Call | null} call
 *
 * @typedef {object} Settings
 * @property {import("../data.js").RuleSet} rules
 * @property {Record<string, any>} policy The `defaults` of a policy file that differ from its own.
 * @property {Record<string, any>} declared The rest of that file: actions, tools and tenants.
 *
 * @typedef {object} Sheet A request, and where it came from.
 * @property {Request} request
 * @property {Origin} origin
 * @property {boolean} own Whether it holds anything that the visitor wrote.
 * @property {string} given The words that it came with, if they are someone else's.
 * @property {Turn[]} aside A conversation that was taken off it, and can be put back.
 *
 * @typedef {Request & {given?: string}} Draft
 * @typedef {Sheet & {drafts: Draft[]}} Desk With the visitor's earlier work, the latest first.
 *
 * @typedef {object} Work
 * @property {View} view
 * @property {Record<View, Desk>} desks
 * @property {Settings} settings The visitor's own.
 * @property {Settings | null} lentSettings A link's, while they stand in for those.
 * @property {Record<string, string> | null} lentPreferences Likewise.
 */

const MOST_DRAFTS = 8;

/** @type {Request} */
export const BLANK = { text: "", context: [], attachments: [], answers: {}, call: null };

export const REQUEST = {
  text: isText,
  context: listOf(isTurn),
  attachments: listOf(isText),
  answers: isTextsByName,
  call: orNull(shaped({ proposed: isText, tools: isText, today: isText })),
};
export const SETTINGS = {
  rules: (/** @type {unknown} */ value) => value === "standard" || value === "reference",
  policy: isObject,
  declared: isObject,
};
const isDesk = shaped({
  request: shaped(REQUEST),
  origin: isText,
  own: (value) => typeof value === "boolean",
  given: isText,
  aside: listOf(isTurn),
  drafts: listOf(shaped(REQUEST)),
});
export const isWork = shaped({
  view: (value) => value === "instruction" || value === "call",
  desks: shaped({ instruction: isDesk, call: isDesk }),
  settings: shaped(SETTINGS),
  lentSettings: orNull(shaped(SETTINGS)),
  lentPreferences: orNull(isTextsByName),
});

/** @returns {Work} The page as it first opens. */
export function freshWork() {
  /** @param {string | undefined} id */
  const desk = (id) => ({ ...newSheet(example(id), "example"), drafts: [] });
  return {
    view: "instruction",
    desks: { instruction: desk(data.opening), call: desk(data.calls[0]?.id) },
    settings: { rules: "standard", policy: {}, declared: {} },
    lentSettings: null,
    lentPreferences: null,
  };
}

/**
 * @param {Partial<Request>} parts
 * @param {Origin} origin
 * @returns {Sheet}
 */
export function newSheet(parts, origin) {
  const request = /** @type {Request} */ (pick({ ...BLANK, ...parts }, REQUEST));
  // A textarea turns every line end into "\n", and spans must fit the text that it shows.
  request.text = request.text.replace(/\r\n?/g, "\n");
  const own = origin === "visitor";
  return { request, origin, own, given: own ? "" : request.text, aside: [] };
}

/**
 * The desk with `sheet` on it. What the visitor had written there joins the drafts.
 * @param {Desk} desk
 * @param {Sheet} sheet
 * @returns {Desk}
 */
export function covered(desk, sheet) {
  return withDrafts({ ...desk, ...sheet }, [...written(desk), ...desk.drafts]);
}

/**
 * The desk with its latest draft on it. What was there goes last, so that each comes round in turn.
 * @param {Desk} desk
 */
export function uncovered(desk) {
  const [latest, ...rest] = desk.drafts;
  if (!latest) return desk;
  const sheet = { ...newSheet(latest, "visitor"), given: latest.given ?? "" };
  return withDrafts({ ...desk, ...sheet }, [...rest, ...written(desk)]);
}

/**
 * @param {Desk} desk
 * @param {Draft[]} drafts
 * @returns {Desk}
 */
export function withDrafts(desk, drafts) {
  const all = [desk.request, ...drafts].map((request) => JSON.stringify(pick(request, REQUEST)));
  const distinct = drafts.filter((_, at) => all.indexOf(`${all[at + 1]}`) === at + 1);
  return { ...desk, drafts: distinct.slice(0, MOST_DRAFTS) };
}

/** @param {Sheet} sheet It as a draft, if losing it would lose something of the visitor's. */
export function written({ request, own, given }) {
  const holds = request.text.trim() || request.context.length || request.call;
  return own && holds ? [{ ...request, given }] : [];
}

/** @param {Request} request */
export function exampleOf({ text, context, attachments, answers, call }) {
  if (attachments.length || Object.keys(answers).length) return undefined;
  return examples.find(
    (entry) => entry.text === text && same(entry.call, call) && same(entry.context, context),
  );
}

/**
 * The fields of `value` that `shapes` names, in its order.
 * @param {Record<string, any>} value
 * @param {object} shapes
 */
export function pick(value, shapes) {
  return Object.fromEntries(Object.keys(shapes).map((name) => [name, value[name]]));
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function same(one, other) {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}
