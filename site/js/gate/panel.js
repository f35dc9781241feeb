/** "Is it worth asking?": the gate's decision on the lab's instruction, under the visitor's policy. */

import { copy, fill, find, sentence } from "../dom.js";
import { latest } from "../latest.js";
import { exportPolicy, mountControls, policySettings } from "./controls.js";
import { drawDecision, drawWaiting } from "./drawing.js";

/**
 * @typedef {import("../lab/lab.js").Lab} Lab
 * @typedef {import("./drawing.js").Weighing} Weighing
 */

/**
 * @param {HTMLElement} root
 * @param {Lab} lab
 */
export function mount(root, lab) {
  const problem = find("#gate-problem");
  const exporter = find("#gate-export", HTMLButtonElement);
  const copier = find("#gate-copy", HTMLButtonElement);
  let prompt = "";

  /** @param {boolean} busy */
  function markBusy(busy) {
    for (const part of root.querySelectorAll(".gate-result")) part.ariaBusy = `${busy}`;
    copier.disabled = busy || !prompt;
  }

  /** @param {string} message */
  function wait(message) {
    prompt = "";
    drawWaiting(root, message);
    markBusy(false);
  }

  const refresh = latest(async () => {
    // The verdict above is painted first.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const { inputs, outcome, engine } = lab;
    if (outcome.status !== "current" || engine.status !== "ready") return;
    const { text, context, attachments, answers, preferences } = inputs;
    const stale = () => lab.inputs !== inputs || lab.outcome.status !== "current";
    try {
      const weighing = await engine.call("gate.weigh", {
        text,
        settings: policySettings(lab),
        inputs: { context, attachments, answers, preferences },
      });
      if (stale()) return;
      prompt = /** @type {Weighing} */ (weighing).decision.intent_prompt;
      drawDecision(/** @type {Weighing} */ (weighing));
      markBusy(false);
    } catch (error) {
      if (!stale()) wait(`This policy cannot be used: ${sentence(error)} Reset it to go on.`);
    }
  });

  mountControls(lab);
  copier.addEventListener("click", () => copy(copier, prompt));
  exporter.addEventListener("click", () =>
    exportPolicy(lab).catch((error) => fill(problem, sentence(error))),
  );
  lab.subscribe(() => {
    const { outcome, engine } = lab;
    fill(problem);
    exporter.disabled = engine.status !== "ready";
    if (engine.status === "failed") wait("The gate needs the engine, which did not load.");
    else if (engine.status !== "ready")
      wait("The gate’s decision shows once the engine has loaded.");
    else if (outcome.status === "refused") wait("There is no result above to weigh.");
    else markBusy(true);
    refresh();
  });
}
