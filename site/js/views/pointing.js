/**
 * Pointing at a mark, a finding or a score step lights the other two, and pointing at an argument
 * or at its source lights both.
 *
 * `data-picks` lists what pointing at an element picks, and `data-lit-by` what lights it. Both
 * hold findings' indexes, steps' ids and the names of ties.
 */

import { find } from "../dom.js";
import { watchResult } from "./watch.js";

/** @param {import("../lab/lab.js").Lab} lab */
export function mountPointing(lab) {
  const hint = find("#instruction-hint");
  const restingHint = hint.textContent;
  /** @type {readonly import("./marks.js").Finding[]} */
  let findings = [];
  let picked = "";

  /** @param {Element | null | undefined} target */
  function pointAt(target) {
    const picks = target?.closest("[data-picks]")?.getAttribute("data-picks") ?? "";
    if (picks === picked) return;
    picked = picks;
    const names = picks ? picks.split(" ") : [];
    for (const element of document.querySelectorAll("[data-lit-by]")) {
      const lights = element.getAttribute("data-lit-by")?.split(" ");
      element.classList.toggle(
        "lit",
        names.some((name) => lights?.includes(name)),
      );
    }
    if (target?.closest("#call-arguments")) reveal(find("#turns-scroll"));
    const finding = target?.closest("#marks") && findings[Number(names[0])];
    hint.textContent = finding ? finding.message : restingHint;
  }

  /** @param {PointerEvent} event */
  function follow({ target, clientX, clientY }) {
    if (!(target instanceof HTMLTextAreaElement)) {
      return pointAt(target instanceof Element ? target : null);
    }
    // The marks lie under the textarea.
    pointAt(document.elementsFromPoint(clientX, clientY).find((under) => under.matches("mark")));
  }

  document.addEventListener("pointermove", follow);
  document.addEventListener("pointerup", follow);
  document.addEventListener("focusin", () => pointAt(document.activeElement));
  watchResult(lab, [], (result) => {
    findings = result?.analysis.findings ?? [];
    pointAt(null);
  });
}

/** @param {HTMLElement} scroller Scrolled to its first lit mark, without moving the page. */
function reveal(scroller) {
  const mark = scroller.querySelector(".lit")?.getBoundingClientRect();
  const frame = scroller.getBoundingClientRect();
  if (!mark || (mark.top >= frame.top && mark.bottom <= frame.bottom)) return;
  scroller.scrollTop += mark.top - frame.top - frame.height / 2;
}
