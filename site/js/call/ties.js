/** Tie each argument of a call to the words that it came from, by a number and a colour. */

import { h, redraw } from "../dom.js";
import { cut } from "../views/marks.js";

/**
 * @import { CallDecision } from "../../sdk/index.js"
 * @typedef {{turn: number | null, span: number[] | null, text: string | null}} Place
 * @typedef {Place & {picks: string, label: string, hue: number | null}} Tie With no hue, the words
 *   speak against the call.
 */

const HUES = 5;

/** @param {number} index Of an argument. */
export function tieOf(index) {
  return { picks: `argument-${index}`, label: `${index + 1}`, hue: index % HUES };
}

/** @param {number} index Of a gap. */
export function objectionOf(index) {
  return { picks: `gap-${index}`, label: "!", hue: null };
}

/** @param {{label: string, hue: number | null}} tie */
export function token({ label, hue }) {
  return h("span", { class: "token", "data-hue": hue ?? "against", "aria-hidden": true }, label);
}

/**
 * Mark the conversation. Each turn's marks lie under its textarea, in a mirror of its text.
 * @param {HTMLElement} list
 * @param {CallDecision | undefined} decision
 */
export function markTurns(list, decision) {
  /** @type {Tie[]} */
  const ties = [
    ...(decision?.arguments ?? []).map((argument, index) => ({ ...argument, ...tieOf(index) })),
    ...(decision?.gaps ?? []).map((gap, index) => ({ ...gap, ...objectionOf(index) })),
  ];
  for (const row of list.querySelectorAll("li")) {
    const text = row.querySelector("textarea")?.value ?? "";
    const own = ties.filter((tie) => tie.turn === Number(row.dataset.turn));
    const mirror = row.querySelector(".ties");
    if (!own.length) mirror?.remove();
    else {
      const made = () => row.appendChild(h("div", { class: "ties marked", "aria-hidden": true }));
      redraw(mirror ?? made(), marked(text, own));
    }
  }
}

/**
 * @param {string} text
 * @param {Tie[]} ties
 */
function marked(text, ties) {
  const points = Array.from(text); // Spans count code points.
  const spans = ties.flatMap((tie) => {
    const [start, end] = locate(tie, text, points);
    return start < end ? [{ ...tie, start, end }] : [];
  });
  return cut(points, spans).map(({ piece, start, covering }) => {
    const [narrowest] = covering;
    if (!narrowest) return piece;
    const picks = covering.map((span) => span.picks).join(" ");
    const labels = new Set(covering.filter((span) => span.start === start).map((s) => s.label));
    const attributes = {
      "data-hue": narrowest.hue ?? "against",
      "data-label": [...labels].join(" ") || null,
      "data-picks": picks,
      "data-lit-by": picks,
    };
    return h("mark", attributes, piece);
  });
}

/**
 * A tie's span in the text that is shown, where line ends and a message's parts may have moved it.
 * @param {Tie} tie
 * @param {string} text
 * @param {string[]} points
 * @returns {[number, number]}
 */
function locate({ span, text: words }, text, points) {
  const [start = 0, end = 0] = span ?? [];
  if (!words || points.slice(start, end).join("") === words) return [start, end];
  const at = text.indexOf(words);
  const before = Array.from(text.slice(0, at)).length;
  return at < 0 ? [0, 0] : [before, before + Array.from(words).length];
}
