/** Why this score: the findings, the waterfall and the JSON. */

import { assign, copy, find, h, quote, redraw } from "../dom.js";
import { look } from "../states.js";
import { count, shortened } from "../words.js";
import { MOST_FINDINGS, markUp, tagOf } from "./marks.js";
import { afterVerdict, watchResult } from "./watch.js";
import { waterfall } from "./waterfall.js";

/** A longer instruction is not repeated above its findings. */
const ECHOED = 400;

/** @param {import("../lab/lab.js").Lab} lab */
export function mountWhy(lab) {
  const body = find("#why-body");
  const json = find("#result-json");
  const button = find("#copy-json", HTMLButtonElement);

  button.addEventListener("click", async () => {
    if (!(await copy(button, json.textContent ?? ""))) getSelection()?.selectAllChildren(json);
  });
  lab.subscribe(() => {
    const { outcome } = lab;
    assign(json, { "data-source": outcome.status === "current" ? outcome.source : null });
  });
  watchResult(lab, [json], (result) => {
    button.disabled = !result;
    // A block for each field and each finding, so that a keystroke lays out only those it changes.
    const blocks = result
      ? JSON.stringify(result.analysis, null, 2).split(/^(?= {2}"| {4}\{)/m)
      : [];
    redraw(
      json,
      blocks.map((block) => h("span", {}, block)),
    );
  });

  afterVerdict(lab, {
    regions: [...body.querySelectorAll(".card:not(.json)")],
    draw() {
      const analysis = lab.outcome.status === "current" ? lab.outcome.analysis : undefined;
      const { text } = lab.inputs;
      const none = () => h("li", { class: "hint" }, "Nothing to show until there is a verdict.");
      assign(body, { "data-tone": analysis && look(analysis.resolution_state).tone });
      redraw(find("#echo"), analysis && text.length <= ECHOED && markUp(text, analysis.findings));
      redraw(find("#findings"), analysis ? findings(analysis) : none());
      redraw(find("#waterfall"), analysis ? waterfall(analysis) : none());
    },
  });
}

/** @param {import("../data.js").Analysis} analysis */
function findings(analysis) {
  const drawn = [...analysis.findings.slice(0, MOST_FINDINGS).entries()];
  drawn.sort(([, a], [, b]) => a.start - b.start);
  const rows = drawn.map(([index, finding]) => {
    const { text, value, open, message, rule } = finding;
    const reading = value && value.toLowerCase() !== text.toLowerCase() && shortened(value);
    return h(
      "li",
      { class: "finding", tabindex: 0, "data-picks": index, "data-lit-by": index },
      h(
        "p",
        {},
        h("span", { class: "badge", "data-tone": open ? null : "accent" }, tagOf(finding)),
        " ",
        text && quote(shortened(text, 60)),
        reading && [" → ", h("bdi", {}, reading)],
      ),
      h("p", { class: "muted" }, message, " ", h("code", {}, rule)),
    );
  });
  const more = analysis.findings.length - rows.length;
  if (more) rows.push(h("li", { class: "hint" }, `${count(more, "more finding")} in the JSON.`));
  return rows.length ? rows : h("li", { class: "hint" }, "No rule fired.");
}
