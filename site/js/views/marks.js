/** Text with the findings marked in it. Spans may overlap, nest or cover all of it. */

import { data } from "../data.js";
import { h } from "../dom.js";

/** @typedef {import("../../sdk/index.js").Finding} Finding */

/** How many findings are drawn. The JSON holds them all. */
export const MOST_FINDINGS = 100;

/**
 * @param {import("../data.js").Analysis} analysis
 * @param {string} id Of a rule.
 */
export function fired({ findings }, id) {
  return findings.some(({ rule }) => rule === id);
}

/** @param {Finding} finding */
export function tagOf(finding) {
  if (finding.open) return data.tags[finding.rule] ?? "gap";
  return finding.kind === "gap" ? "note" : finding.kind;
}

/**
 * Cut text at each span's edges. Each piece has the spans that cover it, the narrowest first.
 * @template {{start: number, end: number}} Span
 * @param {string[]} points The text's code points, which are what spans count.
 * @param {Span[]} spans
 */
export function cut(points, spans) {
  const narrowFirst = spans.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  const edges = [...new Set([0, ...spans.flatMap((span) => [span.start, span.end])])];
  return edges
    .sort((a, b) => a - b)
    .map((start, position) => ({
      start,
      piece: points.slice(start, edges[position + 1]).join(""),
      covering: narrowFirst.filter((span) => span.start <= start && start < span.end),
    }));
}

/**
 * A piece is lit by any finding that covers it, and pointing at it picks the narrowest.
 * @param {string} text
 * @param {readonly Finding[]} findings
 */
export function markUp(text, findings) {
  const points = Array.from(text);
  const spans = findings
    .slice(0, MOST_FINDINGS)
    .map((finding, index) => ({ ...finding, index, width: finding.end - finding.start }))
    .filter((span) => span.width > 0 && span.end <= points.length)
    .sort((a, b) => Number(b.open) - Number(a.open));

  const tagged = new Set();
  return cut(points, spans).map(({ piece, covering }) => {
    const [narrowest] = covering;
    if (!narrowest) return piece;
    const untagged = piece.trim() ? covering.filter((span) => !tagged.has(span)) : [];
    const named = untagged.find((span) => span.open) ?? untagged.find((span) => span === narrowest);
    tagged.add(named);
    const attributes = {
      "data-tag": named && tagOf(named),
      "data-kind": narrowest.kind,
      "data-open": narrowest.open || named?.open,
      "data-lit-by": covering.map((span) => span.index).join(" "),
      "data-picks": covering
        .filter((span) => span.width === narrowest.width)
        .map((span) => span.index)
        .join(" "),
    };
    return h("mark", attributes, piece);
  });
}
