/** The score as a waterfall: from the start, through each signal, into a hard rule's band. */

import { h, svg } from "../dom.js";
import { look } from "../states.js";
import { decimal } from "../words.js";

/** @param {import("../data.js").Analysis} analysis */
export function waterfall(analysis) {
  const { score_steps: steps, findings, context_resolution_score: score } = analysis;
  const { low, high, tone, label: verdict } = look(analysis.resolution_state);
  // Signals can carry the running total past 0 or 1 before it is clamped.
  const totals = [0, 1, ...steps.map((step) => step.total)];
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  /** @param {number} length */
  const percent = (length) => `${(100 * length) / (most - least)}%`;

  /** @type {(from: number, to: number) => {x: string, width: string}} */
  const between = (from, to) => ({
    x: percent(Math.min(from, to) - least),
    width: percent(Math.abs(to - from)),
  });
  /** @type {(at: number, y1: string, y2: string) => SVGElement} */
  const joint = (at, y1, y2) =>
    svg("line", { class: "joint", x1: percent(at - least), x2: percent(at - least), y1, y2 });

  /** @type {(from: number, to: number, kind: string) => SVGElement} */
  const chart = (from, to, kind) =>
    svg(
      "svg",
      { class: "chart", "aria-hidden": true },
      svg("rect", { class: "band", ...between(low / 100, high / 100), height: "100%" }),
      kind !== "start" && joint(kind === "total" ? to : from, "0", "50%"),
      kind !== "total" && joint(to, "50%", "100%"),
      svg("rect", { class: `bar ${kind}`, ...between(from, to), y: "30%", height: "40%", rx: 3 }),
    );

  const rows = steps.map(({ id, label, delta, total }, position) => {
    const fed = findings.flatMap((finding, index) => (finding.step === id ? [index] : []));
    const links = [id, ...fed].join(" ");
    const kind = position ? (delta < 0 ? "fall" : "rise") : "start";
    return h(
      "li",
      { tabindex: 0, "data-step": id, "data-picks": links, "data-lit-by": links },
      h("span", {}, label),
      chart(total - delta, total, kind),
      h("span", { class: "number" }, position > 0 && delta > 0 && "+", decimal(delta)),
    );
  });
  const band = `${decimal(low / 100)}–${decimal(high / 100)}`;
  return [
    ...rows,
    h(
      "li",
      { class: "result", "data-tone": tone },
      h("span", {}, "Resolution score"),
      chart(0, score, "total"),
      h("span", { class: "number" }, decimal(score)),
    ),
    h(
      "li",
      { class: "hint key" },
      `The shaded band is “${verdict}”, ${band}. The hard rule holds the score inside it.`,
    ),
  ];
}
