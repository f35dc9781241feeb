/** The editable conversation: turn by turn, or from a pasted transcript. */

import { data } from "../data.js";
import { fill, find, h, icon } from "../dom.js";
import {
  otherParts,
  readTranscript,
  TranscriptError,
  textOf,
  withText,
} from "../lab/transcript.js";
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
  /** @type {Turn[]} */
  let setAside = [];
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

  /** @param {string} offer */
  function putAside(offer) {
    setAside = drawn;
    lab.edit({ context: [] });
    fill(restore, offer).hidden = false;
  }

  add.addEventListener("click", () => {
    const role = drawn.at(-1)?.role === "assistant" ? "user" : "assistant";
    lab.edit({ context: [...drawn, { role, content: "" }] });
    find("li:last-child textarea", HTMLElement, list).focus();
  });
  clear.addEventListener("click", () => {
    putAside("Bring the conversation back");
    restore.focus();
  });
  restore.addEventListener("click", () => {
    lab.edit({ context: [...setAside] }); // A copy, which is the visitor's own from now on.
    add.focus();
  });
  earlier.addEventListener("click", () => {
    shown += TURNS_AT_A_TIME;
    draw();
    find("textarea", HTMLElement, list).focus();
  });
  onStartingOver(lab, () => {
    if (data.presets.some((preset) => preset.context === drawn) && drawn.length) {
      putAside("Bring back the example’s conversation");
    }
  });
  mountTranscript(lab);

  watch(
    lab,
    () => lab.inputs.context,
    (context) => {
      if (context === drawn) return;
      shown = TURNS_AT_A_TIME;
      restore.hidden = true;
      draw();
      scroller.scrollTop = scroller.scrollHeight;
    },
  );
}

/**
 * Notice that the visitor replaced the whole instruction, rather than editing it. A preset's
 * conversation goes with the preset: left there, it would decide the verdict on the new words.
 * @param {Lab} lab
 * @param {() => void} startedOver
 */
function onStartingOver(lab, startedOver) {
  const field = find("#instruction", HTMLTextAreaElement);
  let replacing = false;
  field.addEventListener("beforeinput", () => {
    replacing =
      field.value !== "" && field.selectionEnd - field.selectionStart === field.textLength;
  });
  // On the document, so that the lab has the new text by then.
  document.addEventListener("input", ({ target }) => {
    if (target === field && (replacing || !lab.inputs.text.trim())) startedOver();
  });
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
  const roles = [...new Set([...ROLES, turn.role])];
  const speaker = h(
    "select",
    {
      "aria-label": `Speaker of ${name}`,
      onchange: ({ target }) => change(index, (old) => ({ ...old, role: target.value })),
    },
    roles.map((role) => h("option", { selected: role === turn.role }, role)),
  );
  const placeholder = otherParts(turn).length ? "(a file or a tool’s result)" : "What was said…";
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
  return h("li", { class: "turn" }, speaker, text, h("button", button, icon("cross")));
}

/** @param {Lab} lab */
function mountTranscript(lab) {
  const dialog = find("#transcript-dialog", HTMLDialogElement);
  const field = find("#transcript", HTMLTextAreaElement);
  const problem = find("#transcript-error");

  find("#paste-transcript").addEventListener("click", () => {
    fill(problem);
    dialog.showModal();
    field.select();
  });
  find("#transcript-cancel").addEventListener("click", () => dialog.close());
  find("#transcript-form").addEventListener("submit", (event) => {
    event.preventDefault();
    let context;
    try {
      context = readTranscript(field.value);
    } catch (error) {
      if (!(error instanceof TranscriptError)) throw error;
      fill(problem, error.message);
      return;
    }
    let { text, attachments } = lab.inputs;
    const last = context.at(-1);
    if (
      find("#transcript-last", HTMLInputElement).checked &&
      last?.role === "user" &&
      textOf(last)
    ) {
      text = textOf(last);
      // The engine takes a turn's files from it, and drops it as the instruction's own.
      if (!otherParts(last).length) context = context.slice(0, -1);
    }
    lab.load({ text, context, attachments }, "visitor");
    dialog.close();
  });
}
