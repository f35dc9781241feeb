/** "Paste a transcript". The engine splits it, and a split that it is unsure of can be put right. */

import { fill, find, h, quote, sentence } from "../dom.js";
import { otherParts, textOf } from "../lab/turns.js";
import { count, shortened } from "../words.js";
import { speakerChoice } from "./conversation.js";
import { notify } from "./notice.js";

/**
 * @import { Turn } from "../data.js"
 * @import { Lab } from "../lab/lab.js"
 * @typedef {{name: string, role: string, turns: number}} Speaker
 * @typedef {{messages: Turn[], speakers: Speaker[], sure: boolean, note: string,
 *   left_out: string[]}} Split
 */

const TURNS_SHOWN = 60;

/** @param {Lab} lab */
export function mountTranscript(lab) {
  const dialog = find("#transcript-dialog", HTMLDialogElement);
  const field = find("#transcript", HTMLTextAreaElement);
  const problem = find("#transcript-error");
  /** @type {Record<string, string>} The visitor's corrections, by speaker. */
  let roles = {};
  /** @type {Split | null} The split that is on show. */
  let split = null;
  /** Counts the changes, so that a late split can be told. */
  let revision = 0;

  /** @param {Split | null} found */
  function show(found) {
    revision += 1;
    split = found;
    fill(problem);
    find("#transcript-split").hidden = !found;
    find("#transcript-waiting").hidden = true;
    fill(find("#transcript-use"), found ? "Use this split" : "Use transcript");
    if (found) drawSplit(found, recast);
  }

  /** @param {(found: Split) => void | Promise<void>} then */
  async function read(then) {
    const asked = ++revision;
    find("#transcript-waiting").hidden = lab.engine.status !== "loading";
    try {
      const found = await lab.engine.call("transcript.read", { text: field.value, roles });
      found.messages = await lab.engine.call("analysis.plain", { context: found.messages });
      if (asked === revision) await then(found);
    } catch (error) {
      if (asked !== revision) return;
      show(null);
      fill(problem, sentence(error));
    }
  }

  /** @type {(name: string, role: string) => void} */
  function recast(name, role) {
    roles = { ...roles, [name]: role };
    read((found) => {
      show(found);
      const choices = [...dialog.querySelectorAll("select")];
      (choices.find((choice) => choice.name === name) ?? field).focus();
    });
  }

  /** @param {Split} found */
  function use({ messages, left_out: leftOut }) {
    lab.load(lab.inputs.call ? asCall(lab, messages) : asInstruction(lab, messages), "visitor");
    dialog.close();
    const lines = leftOut.map((line) => `“${shortened(line, 60)}”`).join(", ");
    if (lines) notify(lab, `Left out as no part of the conversation: ${shortened(lines, 240)}`);
  }

  function forget() {
    roles = {};
    show(null);
  }

  find("#paste-transcript").addEventListener("click", () => {
    forget();
    find("#transcript-last-label").hidden = Boolean(lab.inputs.call);
    dialog.showModal();
    field.select();
  });
  field.addEventListener("input", forget);
  find("#transcript-cancel").addEventListener("click", () => {
    forget();
    dialog.close();
  });
  dialog.addEventListener("cancel", forget);
  find("#transcript-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (split) use(split);
    else read((found) => (found.sure ? use(found) : show(found)));
  });
}

/**
 * @param {Split} split Its turns' roles are changed in place.
 * @param {(name: string, role: string) => void} recast
 */
function drawSplit({ messages, speakers, note }, recast) {
  fill(find("#transcript-note"), note || "Check the split below.");
  const cast = speakers.map(({ name, role, turns }) => {
    const choice = speakerChoice(role, (chosen) => recast(name, chosen), { name, class: "input" });
    choice.append(h("option", { value: "text", selected: role === "text" }, "not a speaker"));
    const who = h("span", {}, quote(name), ` (${count(turns, "turn")}) is`);
    return h("label", { class: "check" }, who, choice);
  });
  fill(find("#transcript-speakers"), cast).hidden = !cast.length;
  const first = Math.max(0, messages.length - TURNS_SHOWN);
  const rows = messages.slice(first).map((message, offset) => {
    const label = { "aria-label": `Speaker of pasted turn ${first + offset + 1}` };
    const choice = speakerChoice(message.role, (role) => Object.assign(message, { role }), label);
    return h(
      "li",
      { class: "split-turn" },
      choice,
      h("p", { dir: "auto" }, shortened(textOf(message), 200)),
    );
  });
  fill(find("#transcript-turns"), rows);
}

/**
 * @param {Lab} lab
 * @param {Turn[]} context
 */
function asInstruction({ inputs: { text, attachments } }, context) {
  const last = context.at(-1);
  const lifted = find("#transcript-last", HTMLInputElement).checked && last?.role === "user";
  if (!lifted || !textOf(last)) return { text, context, attachments };
  // The engine takes a turn's files from it, and drops it as the instruction's own.
  const earlier = otherParts(last).length ? context : context.slice(0, -1);
  return { text: textOf(last), context: earlier, attachments };
}

/**
 * A transcript that ends in a tool call brings the call to check.
 * @param {Lab} lab
 * @param {Turn[]} context
 */
function asCall({ inputs: { call } }, context) {
  const made = context.at(-1)?.tool_calls?.[0];
  if (!call || !made) return { call, context };
  const proposed = JSON.stringify(made, null, 2);
  return { call: { ...call, proposed }, context: context.slice(0, -1) };
}
