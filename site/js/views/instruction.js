/** The instruction: a plain textarea, over a mirror of its text that carries the marks. */

import { assign, find, redraw } from "../dom.js";
import { look, stateBadge } from "../states.js";
import { markUp } from "./marks.js";
import { watch, watchResult } from "./watch.js";

/** Longer text cannot fit the field, and is not laid out to find that out. */
const MOST_MEASURED = 400;
const TAG_GAP_PX = 4;

/** @param {import("../lab/lab.js").Lab} lab */
export function mountInstruction(lab) {
  const field = find("#instruction", HTMLTextAreaElement);
  const frame = find(".marked-field");
  const marks = find("#marks");

  /** Whether the edit under way replaces the whole instruction. */
  let replacing = false;
  field.addEventListener("beforeinput", () => {
    replacing = field.selectionEnd - field.selectionStart === field.textLength;
  });
  onTyping(field, (composing) => {
    const text = field.value;
    const afresh = replacing || !text.trim() || !keepsSomeOf(lab.desk.given, text);
    if (text === lab.inputs.text) lab.change({}, composing);
    else if (afresh) lab.startOver(text, composing);
    else lab.edit({ text }, composing);
  });
  const follow = () => {
    marks.style.translate = `0 ${-field.scrollTop}px`;
  };
  field.addEventListener("scroll", follow);
  addEventListener("resize", () => {
    fit(frame, field);
    hideCrowdedTags(marks);
  });

  watch(
    lab,
    () => lab.inputs.text,
    (text) => {
      if (field.value !== text) field.value = text;
      fit(frame, field);
    },
  );
  lab.subscribe(() => {
    assign(field, { "aria-invalid": lab.outcome.status === "refused" && !lab.inputs.text.trim() });
  });
  // On a narrow screen the verdict is out of sight while one types, so it is repeated here.
  const glance = find("#glance");
  watchResult(lab, [marks, glance], (result) => {
    const analysis = result?.analysis;
    assign(marks, { "data-tone": analysis && look(analysis.resolution_state).tone });
    redraw(marks, analysis && markUp(lab.inputs.text, analysis.findings));
    redraw(glance, analysis && stateBadge(analysis.resolution_state));
    follow();
    hideCrowdedTags(marks);
  });
}

/**
 * Whether an edit leaves any of the words that the instruction came with, if it came with any.
 * @param {string} given
 * @param {string} text
 */
function keepsSomeOf(given, text) {
  if (!given) return true;
  const [theirs, now] = [given, text].map((words) => words.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  return given.includes(text.trim()) || !theirs || theirs.some((word) => now?.includes(word));
}

/**
 * Report each change of a field, and whether an input method is still composing it.
 * @param {HTMLElement} field
 * @param {(composing: boolean) => void} changed
 */
export function onTyping(field, changed) {
  field.addEventListener("input", (event) => {
    changed(event instanceof InputEvent && event.isComposing);
  });
  field.addEventListener("compositionend", () => changed(false));
}

/**
 * Text that does not fit is set smaller, with no room for tags, and then gets a taller field.
 * @param {HTMLElement} frame
 * @param {HTMLTextAreaElement} field
 */
function fit(frame, field) {
  const long = field.textLength > MOST_MEASURED;
  const steps = ["dense", "tall"];
  for (const step of steps) frame.classList.toggle(step, long);
  for (const step of long ? [] : steps) {
    if (field.scrollHeight > field.clientHeight) frame.classList.add(step);
  }
}

/**
 * Where two tags would collide, the gap's stays.
 * @param {HTMLElement} marks
 */
function hideCrowdedTags(marks) {
  if (marks.closest(".dense")) return;
  const tags = [...marks.querySelectorAll("[data-tag]")].map((mark) => {
    const { left, top } = mark.getClientRects()[0] ?? new DOMRect();
    const width = Number.parseFloat(getComputedStyle(mark, "::before").width) + TAG_GAP_PX;
    return { mark, top, left, right: left + width, open: mark.hasAttribute("data-open") };
  });
  /** @type {typeof tags} */
  const shown = [];
  for (const tag of tags.sort((a, b) => Number(b.open) - Number(a.open))) {
    const crowded = shown.some(
      ({ top, left, right }) => top === tag.top && left < tag.right && tag.left < right,
    );
    tag.mark.classList.toggle("crowded", crowded);
    if (!crowded) shown.push(tag);
  }
}
