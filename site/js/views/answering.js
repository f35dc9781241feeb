/** What the agent would say next, with a form for the visitor's answer: `templates/reply.html.j2`. */

import { assign, find, h, redraw } from "../dom.js";

/**
 * @typedef {object} Reply
 * @property {string} lead
 * @property {import("../dom.js").Child} words
 * @property {string} [id] What an answer is filed under. With none, there is no form.
 * @property {readonly string[]} [options]
 * @property {string} [placeholder]
 * @property {string | null} [language]
 * @property {import("../dom.js").Child} [unsettled] Says that the answer given did not do.
 */

/**
 * An answer goes to the engine as it was typed, and the engine alone says what it settles.
 * @param {HTMLElement} root
 * @param {(id: string, answer: string) => void} give
 * @returns {(reply: Reply) => void} Draws it.
 */
export function answering(root, give) {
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
    give(asking, answer);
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

  return ({ id, options = [], unsettled, ...reply }) => {
    const hadFocus = form.contains(document.activeElement);
    if (id !== asking || (sent && !unsettled)) field.value = "";
    [asking, sent] = [id, ""];

    redraw(lead, reply.lead);
    redraw(assign(text, { lang: reply.language }), reply.words);
    redraw(candidates, options.map(candidate)).hidden = !options.length;
    const placeholder = options.length ? "Or type an answer" : "Type an answer";
    assign(field, { placeholder: reply.placeholder ?? placeholder });
    form.hidden = !id;
    redraw(refusal, unsettled);
    if (hadFocus) (id ? field : assign(text, { tabindex: -1 })).focus();
  };
}
