/** What the agent would say to the instruction. */

import { find, h, quote } from "../dom.js";
import { capitalised, plainName, shortened } from "../words.js";
import { answering } from "./answering.js";
import { fired } from "./marks.js";
import { watchResult } from "./watch.js";

/** @typedef {import("../data.js").Analysis} Analysis */

/** The Resolve card has the rest. */
const MOST_PARTICULARS = 4;

/** @param {import("../lab/lab.js").Lab} lab */
export function mountReply(lab) {
  const root = find("#reply");
  const draw = answering(root, (id, answer) => lab.answer({ ...lab.inputs.answers, [id]: answer }));
  watchResult(lab, [], (result) => {
    root.hidden = !result;
    if (!result) return;
    const { analysis } = result;
    const reply = replyTo(analysis);
    const upshot = analysis.may_proceed ? "so the default stays" : "so the gap is still open";
    const given = reply.id && lab.inputs.answers[reply.id];
    const unsettled = given && [quote(shortened(given)), ` does not settle it, ${upshot}.`];
    draw({ ...reply, unsettled, language: reply.id && analysis.language });
  });
}

/**
 * @param {Analysis} analysis
 * @returns {import("./answering.js").Reply}
 */
function replyTo(analysis) {
  const [question] = analysis.questions;
  if (question) {
    const { id, text, options } = question;
    return { lead: "The agent asks", words: text, id, options };
  }
  if (analysis.assumption_disclosure) {
    const reply = { lead: "The agent goes ahead, and says", words: analysis.assumption_disclosure };
    if (!analysis.missing_parameters.includes("output_format")) return reply;
    return { ...reply, id: "output_format", placeholder: "Optional: name another format" };
  }
  const { target_task: task, target_object: object } = analysis;
  if (fired(analysis, "task.stop")) {
    return { lead: "The user has called it off", words: "The agent drops the request." };
  }
  if (object && fired(analysis, "approval.open")) {
    const lead = "The approval matches an open plan, so the agent goes ahead with it";
    return { lead, words: h("span", { class: "plan" }, quote(object)) };
  }
  const words = [
    h("bdi", {}, capitalised(plainName(task ?? ""))),
    object && [": ", quote(shortened(object, 120))],
    h("span", { class: "particulars" }, particulars(analysis)),
  ];
  return { lead: "The agent goes ahead", words };
}

/** @param {Analysis} analysis What else the agent goes by, such as a recipient or a format. */
function particulars({ specification, target_task: task, target_object: object }) {
  return specification
    .filter(({ value }) => value !== task && value !== object)
    .slice(0, MOST_PARTICULARS)
    .map(({ name, value }) =>
      h("span", {}, `${capitalised(plainName(name))}: `, h("bdi", {}, shortened(value, 40))),
    );
}
