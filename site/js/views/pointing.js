/**
 * Pointing at a mark, a finding or a score step lights the other two.
 *
 * `data-picks` lists what pointing at an element picks, and `data-lit-by` what lights it. Both
 * hold findings' indexes and steps' ids.
 */

import { find } from "../dom.js";
import { watchResult } from "./watch.js";

/** @param {import("../lab/lab.js").Lab} lab */
export function mountPointing(lab) {
  const field = find("#instruction");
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
    const finding = target?.closest("#marks") && findings[Number(names[0])];
    hint.textContent = finding ? finding.message : restingHint;
  }

  /** @param {PointerEvent} event */
  function follow({ target, clientX, clientY }) {
    if (target !== field) return pointAt(target instanceof Element ? target : null);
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
