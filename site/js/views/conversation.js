/** The conversation, editable turn by turn. */

import { examples } from "../data.js";
import { fill, find, h, icon } from "../dom.js";
import { otherParts, textOf, withText } from "../lab/turns.js";
import { same } from "../lab/work.js";
import { count } from "../words.js";
import { onTyping } from "./instruction.js";
import { watch } from "./watch.js";

/**
 * @typedef {import("../lab/lab.js").Lab} Lab
 * @typedef {import("../data.js").Turn} Turn
 */

const ROLES = ["user", "assistant", "system", "tool"];
const TURNS_AT_A_TIME = 30;

/** @param {Lab} lab */
export function mountConversation(lab) {
  const list = find("#turns");
  const scroller = find("#turns-scroll");
  const earlier = find("#earlier-turns");
  const add = find("#add-turn");
  const clear = find("#clear-conversation");
  const restore = find("#restore-turns");
  /** @type {Turn[]} The turns that the rows show. Typing in a row must not redraw it. */
  let drawn = [];
  let shown = TURNS_AT_A_TIME;

  function draw() {
    drawn = lab.inputs.context;
    const first = Math.max(0, drawn.length - shown);
    fill(
      list,
      drawn.slice(first).map((turn, offset) => row(turn, first + offset, change, remove)),
    );
    fill(earlier, `Show more of the ${count(first, "earlier turn")}`).hidden = !first;
    scroller.hidden = clear.hidden = !drawn.length;
    find("#no-turns").hidden = drawn.length > 0;
  }

  /** @type {Change} */
  function change(index, edit, composing) {
    drawn = drawn.map((turn, position) => (position === index ? edit(turn) : turn));
    lab.edit({ context: drawn }, composing);
  }

  /** @param {number} index */
  function remove(index) {
    const { scrollTop } = scroller;
    lab.edit({ context: drawn.filter((_, position) => position !== index) });
    scroller.scrollTop = scrollTop;
    add.focus();
  }

  add.addEventListener("click", () => {
    const role = drawn.at(-1)?.role === "assistant" ? "user" : "assistant";
    lab.edit({ context: [...drawn, { role, content: "" }] });
    find("li:last-child textarea", HTMLElement, list).focus();
  });
  clear.addEventListener("click", () => {
    lab.edit({ context: [] }, false, { aside: drawn });
    restore.focus();
  });
  restore.addEventListener("click", () => {
    lab.edit({ context: lab.desk.aside }, false, { aside: [], origin: "visitor" });
    add.focus();
  });
  earlier.addEventListener("click", () => {
    shown += TURNS_AT_A_TIME;
    draw();
    find("textarea", HTMLElement, list).focus();
  });

  watch(
    lab,
    () => lab.inputs.context,
    (context) => {
      if (context === drawn) return;
      shown = TURNS_AT_A_TIME;
      draw();
      scroller.scrollTop = scroller.scrollHeight;
    },
  );
  watch(
    lab,
    () => lab.desk.aside,
    (aside) => {
      const lent = examples.some(({ context }) => same(context, aside));
      const offer = lent ? "Bring back the example’s conversation" : "Bring the conversation back";
      fill(restore, offer).hidden = !aside.length;
    },
  );
}

/** @typedef {(index: number, edit: (turn: Turn) => Turn, composing?: boolean) => void} Change */

/**
 * @param {Turn} turn
 * @param {number} index
 * @param {Change} change
 * @param {(index: number) => void} remove
 */
function row(turn, index, change, remove) {
  const name = `turn ${index + 1}`;
  const recast = (/** @type {string} */ role) => change(index, (old) => ({ ...old, role }));
  const speaker = speakerChoice(turn.role, recast, { "aria-label": `Speaker of ${name}` });
  const tools = [turn.tool_calls ?? []].flat().map((call) => call?.function?.name ?? "a tool");
  const unseen = otherParts(turn).length ? "(a file or a tool’s result)" : "What was said…";
  const placeholder = tools.length ? `(calls ${tools.join(", ")})` : unseen;
  const text = h(
    "textarea",
    { "aria-label": `Text of ${name}`, dir: "auto", spellcheck: "false", rows: 2, placeholder },
    textOf(turn),
  );
  onTyping(text, (composing) => change(index, (old) => withText(old, text.value), composing));
  const button = {
    class: "button small quiet",
    type: "button",
    "aria-label": `Remove ${name}`,
    onclick: () => remove(index),
  };
  const remover = h("button", button, icon("cross"));
  return h("li", { class: "turn", "data-turn": index }, speaker, text, remover);
}

/**
 * @param {string} role
 * @param {(role: string) => void} choose
 * @param {import("../dom.js").Attributes} attributes
 */
export function speakerChoice(role, choose, attributes) {
  const roles = role === "text" ? ROLES : [...new Set([...ROLES, role])];
  return h(
    "select",
    { ...attributes, onchange: ({ target }) => choose(target.value) },
    roles.map((name) => h("option", { selected: name === role }, name)),
  );
}
