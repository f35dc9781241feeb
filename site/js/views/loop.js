/** Detect, Clarify and Resolve, each filled from the result. Learn has a file of its own. */

import { find, h, icon, quote, redraw } from "../dom.js";
import { look, typeName } from "../states.js";
import { capitalised, count, plainName, shortened } from "../words.js";
import { watchResult } from "./watch.js";

/**
 * @typedef {import("../data.js").Analysis} Analysis
 * @typedef {import("../lab/lab.js").Lab} Lab
 * @typedef {import("../dom.js").Child} Child
 * @typedef {{status: string, tone: string, body: Child}} Stage
 */

const MOST_ROWS = 8;
const VALUE_LENGTH = 56;

/** @param {Lab} lab */
export function mountLoop(lab) {
  for (const [id, stageOf] of Object.entries({ detect, clarify, resolve })) {
    const [status, body] = [find(`#${id}-status`), find(`#${id}-body`)];
    watchResult(lab, [status, body], (result) => {
      const stage = result && stageOf(result.analysis, lab);
      redraw(status, stage && h("span", { class: "badge", "data-tone": stage.tone }, stage.status));
      redraw(body, stage ? stage.body : hint("Nothing to show until there is a verdict."));
    });
  }
}

/**
 * @param {Analysis} analysis
 * @returns {Stage}
 */
function detect(analysis) {
  const gaps = analysis.questions.length;
  const body = facts([
    ["Task", found(analysis.target_task)],
    ["Object", found(analysis.target_object)],
    ["Grounding", analysis.context_grounding],
    ["Ambiguity", typeName(analysis.ambiguity_type).toLowerCase()],
    ["Missing", analysis.missing_parameters.map(plainName).join(", ") || absent("nothing")],
  ]);
  if (!analysis.language) return { status: "Not checked", tone: "neutral", body };
  return {
    status: gaps ? count(gaps, "critical gap") : "No critical gap",
    tone: toneOf(analysis),
    body,
  };
}

/**
 * @param {Analysis} analysis
 * @param {Lab} lab
 * @returns {Stage}
 */
function clarify(analysis, lab) {
  const { questions, language } = analysis;
  const asked = questions
    .slice(0, MOST_ROWS)
    .map(({ text }, index) =>
      h(
        "p",
        {},
        h("span", { class: "muted" }, index ? "Then: " : "Now: "),
        h("bdi", { lang: language }, text),
      ),
    );
  const answers = Object.entries(lab.inputs.answers).map(([id, answer]) => {
    const onclick = () => {
      const { [id]: _, ...rest } = lab.inputs.answers;
      lab.answer(rest);
      find("#instruction").focus();
    };
    const open = questions.some((question) => question.id === id);
    const label = `Take back the answer ${shortened(answer)}`;
    return h(
      "p",
      { class: "answered", "data-question": id },
      h(
        "span",
        {},
        absent(open ? "Did not settle it: " : "You answered: "),
        quote(shortened(answer)),
      ),
      h(
        "button",
        {
          class: "button small quiet",
          type: "button",
          "aria-label": label,
          title: "Take back",
          onclick,
        },
        icon("undo"),
      ),
    );
  });
  const aside = questions.length
    ? "It asks for one thing at a time, never for the whole request again."
    : "No gap could change what the agent does, so there is nothing to ask.";
  const rest = answers.length ? "Answered" : "No question";
  return {
    status: questions.length ? count(questions.length, "question") : rest,
    tone: toneOf(analysis),
    body: [asked, answers, asked.length + answers.length < 2 && hint(aside)],
  };
}

/**
 * @param {Analysis} analysis
 * @returns {Stage}
 */
function resolve(analysis) {
  const { specification, questions, may_proceed: settled } = analysis;
  /** @type {[string, Child][]} */
  const rows = specification
    .slice(0, MOST_ROWS)
    .map(({ name, value, source }) => [
      capitalised(plainName(name)),
      [
        h("bdi", {}, shortened(value, VALUE_LENGTH)),
        " ",
        h(
          "span",
          { class: "source", "data-source": source },
          source === "default" ? "by default" : `from ${source}`,
        ),
      ],
    ]);
  for (const { parameter } of questions.slice(0, MOST_ROWS)) {
    const open = h("strong", { class: "toned", "data-tone": toneOf(analysis) }, "still open");
    rows.push([capitalised(plainName(parameter)), open]);
  }
  const more = specification.length - MOST_ROWS;
  const merged = analysis.request !== analysis.input;
  return {
    status: settled ? "Specified enough" : "Incomplete",
    tone: look(analysis.resolution_state).tone,
    body: [
      merged && h("p", {}, absent("Merged into "), quote(shortened(analysis.request))),
      facts(rows),
      more > 0 && hint(`And ${more} more, in the JSON below.`),
    ],
  };
}

/** @param {Analysis} analysis */
function toneOf(analysis) {
  return analysis.may_proceed ? "neutral" : look(analysis.resolution_state).tone;
}

/** @param {[string, Child][]} rows */
export function facts(rows) {
  const pairs = rows.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
  return h("dl", { class: "facts" }, pairs);
}

/** @param {...Child} children */
export function hint(...children) {
  return h("p", { class: "hint" }, ...children);
}

/** @param {string | null} value */
function found(value) {
  return value ? h("bdi", {}, shortened(value, VALUE_LENGTH)) : absent("not found");
}

/** @param {string} text */
function absent(text) {
  return h("span", { class: "muted" }, text);
}
