/** What the agent would say next, and the visitor's answer to it. */

import { assign, find, h, quote, redraw } from "../dom.js";
import { capitalised, plainName, shortened } from "../words.js";
import { watchResult } from "./watch.js";

/** @typedef {import("../data.js").Analysis} Analysis */

/** @param {import("../lab/lab.js").Lab} lab */
export function mountReply(lab) {
  const form = find("#answer-form");
  const field = find("#answer", HTMLInputElement);
  const text = find("#reply-text");
  /** @type {string | undefined} The id that an answer is filed under. */
  let asking;
  /** The answer that is with the engine. It stays in the field unless it is accepted. */
  let sent = "";

  /** @param {string} answer */
  function send(answer) {
    if (!asking || !answer.trim()) return field.focus();
    sent = answer;
    lab.edit({ answers: { ...lab.inputs.answers, [asking]: answer } });
  }

  /** @param {string} option */
  const candidate = (option) =>
    h(
      "button",
      { class: "button", type: "button", onclick: () => send(option) },
      h("bdi", {}, option),
    );

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(field.value);
  });

  watchResult(lab, [], (result) => {
    find("#reply").hidden = !result;
    if (!result) return;
    const { analysis } = result;
    const { lead, words, id, options = [], placeholder } = replyTo(analysis);
    const hadFocus = form.contains(document.activeElement);
    const refused = id && lab.inputs.answers[id];
    if (id !== asking || (sent && !refused)) field.value = "";
    [asking, sent] = [id, ""];

    redraw(find("#reply-lead"), lead);
    redraw(assign(text, { lang: id ? analysis.language : null }), words);
    redraw(find("#candidates"), options.map(candidate)).hidden = !options.length;
    assign(field, { placeholder });
    form.hidden = !id;
    const upshot = analysis.may_proceed ? "so the default stays" : "so the gap is still open";
    redraw(
      find("#non-answer"),
      refused && [quote(shortened(refused)), ` does not settle it, ${upshot}.`],
    );
    if (hadFocus) (id ? field : assign(text, { tabindex: -1 })).focus();
  });
}

/**
 * @param {Analysis} analysis
 * @returns {{lead: string, words: import("../dom.js").Child, id?: string,
 *   options?: readonly string[], placeholder?: string}}
 */
function replyTo(analysis) {
  const [question] = analysis.questions;
  if (question) {
    const { id, text, options } = question;
    const placeholder = options.length ? "Or type an answer" : "Type an answer";
    return { lead: "The agent asks", words: text, id, options, placeholder };
  }
  if (analysis.assumption_disclosure) {
    const reply = { lead: "The agent goes ahead, and says", words: analysis.assumption_disclosure };
    if (!analysis.missing_parameters.includes("output_format")) return reply;
    return { ...reply, id: "output_format", placeholder: "Optional: name another format" };
  }
  const { target_task: task, target_object: object, output_format: format } = analysis;
  const words = [
    h("bdi", {}, capitalised(plainName(task ?? ""))),
    object && [": ", quote(shortened(object, 120))],
    format !== "unspecified" && [" (", h("bdi", {}, format), ")"],
  ];
  return { lead: "The agent goes ahead", words };
}
