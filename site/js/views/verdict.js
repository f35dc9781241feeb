/** The verdict: act or ask, the score on its scale, and why. */

import { data, example } from "../data.js";
import { assign, find, h, redraw } from "../dom.js";
import { isCustomised } from "../lab/outcome.js";
import { look } from "../states.js";
import { decimal } from "../words.js";
import { fired } from "./marks.js";
import { watchResult } from "./watch.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

export const STORED =
  "This is the example’s stored result. Your own settings apply once the engine is ready.";

/** @param {Lab} lab */
export function mountVerdict(lab) {
  const state = find("#state");
  const scale = find("#scale");

  lab.subscribe(() => {
    const { outcome } = lab;
    const name = outcome.status === "current" ? outcome.analysis.resolution_state : null;
    assign(state, { "data-state": name });
  });
  watchResult(lab, [find("#verdict-body")], (result) => {
    const analysis = result?.analysis;
    const { tone, symbol, label, explanation } = analysis ? verdictOf(analysis) : noVerdict(lab);
    assign(find("#verdict"), { "data-tone": tone, "data-empty": !analysis });
    assign(find("use", SVGElement, state), { href: `#icon-${symbol}` });
    redraw(find("#state-label"), label);
    redraw(find("#state-name"), analysis?.resolution_state);
    redraw(find("#score"), analysis && decimal(analysis.context_resolution_score));
    redraw(find("#explanation"), explanation);
    redraw(find("#stakes"), atStake(analysis?.stakes));
    redraw(find("#verdict-note"), result && note(lab, result));
    scale.style.setProperty("--score", `${analysis?.context_resolution_score ?? 0}`);
    for (const band of scale.querySelectorAll("li")) {
      assign(band, { "aria-current": band.dataset.band === analysis?.resolution_state });
    }
    if (lab.inputs.call) return;
    const spoken = `${label}. ${analysis?.recommended_clarification ?? explanation}`;
    const announcement = find("#announcement");
    if (announcement.textContent !== spoken) announcement.textContent = spoken;
  });
}

/** @param {string | undefined} level What a wrong guess would cost, in plain words. */
export function atStake(level) {
  const stakes = level && data.stakes[level];
  return stakes && [h("strong", {}, stakes.label), " ", stakes.meaning];
}

/** @param {import("../data.js").Analysis} analysis */
function verdictOf(analysis) {
  const { tone, label } = look(analysis.resolution_state);
  // Beside "Delete it" and a refusal, "Act" would read as leave to delete.
  const withdrawn = analysis.may_proceed && fired(analysis, "task.stop");
  const { explanation } = analysis;
  return { tone, symbol: tone, label: withdrawn ? "Do nothing" : label, explanation };
}

/** @param {Lab} lab */
export function noVerdict({ outcome, engine }) {
  const tone = "neutral";
  if (outcome.status === "refused") {
    return { tone, symbol: "warning", label: "No verdict", explanation: outcome.message };
  }
  const explanation =
    engine.status === "failed"
      ? "Your text is kept, and will be read once the engine runs. Choose Retry above."
      : "The engine is still loading, and will read your text as soon as it is ready.";
  return { tone, symbol: "info", label: "Not read yet", explanation };
}

/**
 * What the visitor could not tell about this result from the inputs in front of them.
 * @param {Lab} lab
 * @param {import("../lab/outcome.js").Current} result
 */
function note(lab, { analysis, source }) {
  if (source === "build" && isCustomised(lab.inputs)) return STORED;
  const scene = data.scenes.find((entry) => entry === lab.example);
  const gloss = analysis.language === "ja" && scene?.gloss;
  if (gloss && analysis.recommended_clarification) return `In English: ${gloss}`;
  const preset = analysis.preset ? example(analysis.preset) : null;
  if (preset?.context.length && !lab.inputs.context.length) {
    return `These are the words of the “${preset.label}” example, so they are read in its conversation.`;
  }
  if (lab.inputs.rules === "reference" && lab.inputs.context.length && !preset) {
    return "The reference rules do not read the conversation.";
  }
  return null;
}
