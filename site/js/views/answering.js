/** What the agent would say next, with a form for the visitor's answer: `templates/reply.html.j2`. */

import { assign, find, h, quote, redraw } from "../dom.js";
import { shortened } from "../words.js";

/**
 * @typedef {object} Reply
 * @property {string} lead
 * @property {import("../dom.js").Child} words
 * @property {string} [id] What an answer is filed under. With none, there is no form.
 * @property {readonly string[]} [options]
 * @property {string} [placeholder]
 * @property {string | null} [language]
 */

/**
 * An answer goes to the engine as it was typed, and the engine alone says what it settles.
 * @param {import("../lab/lab.js").Lab} lab
 * @param {HTMLElement} root
 * @returns {(reply: Reply, upshot: string) => void} Draws it. `upshot` is that of a non-answer.
 */
export function answering(lab, root) {
  const form = find("form", HTMLFormElement, root);
  const field = find("input", HTMLInputElement, root);
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, root);
  const [lead, text] = [part(".hint"), part(".spoken")];
  const [candidates, refusal] = [part(".candidates"), part(".non-answer")];
  /** @type {string | undefined} */
  let asking;
  /** The answer that is with the engine. It stays in the field unless it is accepted. */
  let sent = "";

  /** @param {string} answer */
  function send(answer) {
    if (!asking || !answer.trim()) return field.focus();
    sent = answer;
    lab.answer({ ...lab.inputs.answers, [asking]: answer });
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

  return ({ id, options = [], ...reply }, upshot) => {
    const hadFocus = form.contains(document.activeElement);
    const refused = id && lab.inputs.answers[id];
    if (id !== asking || (sent && !refused)) field.value = "";
    [asking, sent] = [id, ""];

    redraw(lead, reply.lead);
    redraw(assign(text, { lang: reply.language }), reply.words);
    redraw(candidates, options.map(candidate)).hidden = !options.length;
    const placeholder = options.length ? "Or type an answer" : "Type an answer";
    assign(field, { placeholder: reply.placeholder ?? placeholder });
    form.hidden = !id;
    redraw(refusal, refused && [quote(shortened(refused)), ` does not settle it, ${upshot}.`]);
    if (hadFocus) (id ? field : assign(text, { tabindex: -1 })).focus();
  };
}
