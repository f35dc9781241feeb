/** The policy's form. The lab's policy holds only the settings that differ from their defaults. */

import { fill, find } from "../dom.js";
import { disabledRules } from "../lab/lab.js";

/** @param {import("../lab/lab.js").Lab} lab */
export function mountControls(lab) {
  const form = find("#gate-policy", HTMLFormElement);
  const reset = find("#gate-reset", HTMLButtonElement);
  const mode = find("[name=mode][checked]", HTMLInputElement, form).value;

  /** @param {HTMLInputElement} input */
  function defaultOf(input) {
    if (input.type === "range") return Number(input.defaultValue);
    return input.type === "radio" ? mode : input.defaultChecked;
  }

  form.addEventListener("input", ({ target: input }) => {
    if (!(input instanceof HTMLInputElement)) return;
    const policy = { ...lab.inputs.policy, [input.name]: chosen(input) };
    if (policy[input.name] === defaultOf(input)) delete policy[input.name];
    lab.update({ policy });
  });
  reset.addEventListener("click", () => lab.update({ policy: {} }));

  /** @type {unknown} */
  let shown;
  lab.subscribe(() => {
    const { policy } = lab.inputs;
    if (policy === shown) return;
    shown = policy;
    for (const input of form.querySelectorAll("input")) {
      show(input, policy[input.name] ?? defaultOf(input));
    }
    for (const hint of form.querySelectorAll("[data-mode]")) {
      hint.toggleAttribute("hidden", hint.getAttribute("data-mode") !== (policy.mode ?? mode));
    }
    const disabled = disabledRules(lab.inputs);
    fill(find("#gate-disabled"), `Rules switched off: ${disabled.join(", ")}`).hidden =
      !disabled.length;
  });
}

/** @param {HTMLInputElement} input */
function chosen(input) {
  if (input.type === "range") return input.valueAsNumber;
  return input.type === "radio" ? input.value : input.checked;
}

/**
 * @param {HTMLInputElement} input
 * @param {unknown} value From a link, it may be anything; the engine says what is wrong with it.
 */
function show(input, value) {
  if (input.type !== "range") {
    input.checked = value === (input.type === "radio" ? input.value : true);
    return;
  }
  const text = typeof value === "number" ? `${value}` : "?";
  input.value = text;
  fill(find(`output[for=${input.id}]`), text);
}
