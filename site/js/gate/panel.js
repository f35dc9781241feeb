/** "Is it worth asking?": the gate's decision on the lab's instruction, under the visitor's policy. */

import { copy, fill, find, h, sentence } from "../dom.js";
import { analysisArguments, callArguments } from "../lab/outcome.js";
import { afterVerdict, watch } from "../views/watch.js";
import { exportPolicy, importPolicy, mountControls, policyFile } from "./controls.js";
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
  const copier = find("#gate-copy", HTMLButtonElement);
  let prompt = "";

  mountControls(lab);
  mountFiles(lab);
  copier.addEventListener("click", () => copy(copier, prompt));
  afterVerdict(lab, {
    regions: [...root.querySelectorAll(".gate-result")],
    key: () => lab.inputs,
    fetch: () => weigh(lab),
    draw(weighing) {
      const waiting = typeof weighing === "string";
      if (waiting) drawWaiting(root, weighing);
      else drawDecision(weighing);
      prompt =
        !waiting && "intent_prompt" in weighing.decision ? weighing.decision.intent_prompt : "";
      copier.disabled = !prompt;
    },
  });
}

/**
 * @param {Lab} lab
 * @returns {Promise<Weighing | string>} Or why there is nothing to show.
 */
async function weigh(lab) {
  const { inputs, outcome, engine } = lab;
  if (engine.status === "failed") return "The gate needs the engine, which did not load.";
  if (engine.status !== "ready") return "The gate’s decision shows once the engine has loaded.";
  if (outcome.status === "refused") return "There is no result above to weigh.";
  const { rules: _, ...request } = analysisArguments(inputs);
  const weighing = inputs.call
    ? engine.call("typed_call.weigh", callArguments(inputs))
    : engine.call("policy.weigh", { policy: policyFile(lab), request });
  return weighing.catch(
    (error) => `This policy cannot be used: ${sentence(error)} Reset it to go on.`,
  );
}

/** @param {Lab} lab Export and import the policy. What is said of either goes at the next change. */
function mountFiles(lab) {
  const [problem, done] = [find("#gate-problem"), find("#gate-imported")];
  const exporter = find("#gate-export", HTMLButtonElement);
  const picker = find("#gate-import", HTMLInputElement);

  exporter.addEventListener("click", () =>
    exportPolicy(lab).catch((error) => fill(problem, sentence(error))),
  );
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const name = h("bdi", {}, file.name);
    try {
      const onclick = await importPolicy(lab, file);
      const undo = h("button", { class: "link", type: "button", onclick }, "Undo");
      fill(done, name, " is your policy. ", undo);
    } catch (error) {
      fill(done);
      fill(problem, name, ` was not imported. ${sentence(error)}`);
    }
    picker.value = ""; // So that the same file can be chosen again.
  });
  watch(
    lab,
    () => lab.inputs.policy,
    () => [problem, done].map((notice) => fill(notice)),
  );
  watch(
    lab,
    () => lab.engine.status !== "ready",
    (disabled) => Object.assign(exporter, { disabled }),
  );
}
