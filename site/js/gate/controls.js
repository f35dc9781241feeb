/** The policy's form. The lab's policy holds only the settings that differ from their defaults. */

import { download, fill, find } from "../dom.js";
import { disabledRules } from "../lab/lab.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

/** @param {Lab} lab */
export function mountControls(lab) {
  const form = find("#gate-policy", HTMLFormElement);
  bindPolicyForm(form, lab);
  find("#gate-reset").addEventListener("click", () => lab.update({ policy: {} }));
  lab.subscribe(() => {
    const mode = new FormData(form).get("mode");
    for (const hint of form.querySelectorAll("[data-mode]")) {
      hint.toggleAttribute("hidden", hint.getAttribute("data-mode") !== mode);
    }
    const disabled = disabledRules(lab.inputs).join(", ");
    fill(find("#gate-disabled"), `Rules switched off: ${disabled}`).hidden = !disabled;
  });
}

/**
 * Tie each input of `form` to the setting of the lab's policy that it is named after.
 * @param {HTMLElement} form
 * @param {Lab} lab
 */
export function bindPolicyForm(form, lab) {
  /** @param {HTMLInputElement} input */
  function defaultOf({ type, name, defaultValue, defaultChecked }) {
    if (type === "range") return Number(defaultValue);
    if (type !== "radio") return defaultChecked;
    return find(`[name=${name}][checked]`, HTMLInputElement, form).value;
  }

  form.addEventListener("input", ({ target: input }) => {
    if (!(input instanceof HTMLInputElement)) return;
    const policy = { ...lab.inputs.policy, [input.name]: chosen(input) };
    if (policy[input.name] === defaultOf(input)) delete policy[input.name];
    lab.update({ policy });
  });

  /** @type {unknown} */
  let shown;
  lab.subscribe(() => {
    const { policy } = lab.inputs;
    if (policy === shown) return;
    shown = policy;
    for (const input of form.querySelectorAll("input")) {
      show(input, policy[input.name] ?? defaultOf(input));
    }
  });
}

/**
 * The lab's policy and rule set, as the `defaults` of a policy file.
 * @param {Lab} lab
 */
export function policySettings({ inputs }) {
  return { ...inputs.policy, rules: inputs.rules };
}

/**
 * Offer the lab's policy as a file. Rejects if the engine refuses the policy.
 * @param {Lab} lab
 */
export async function exportPolicy(lab) {
  const file = await lab.engine.call("gate.export", { policy: { defaults: policySettings(lab) } });
  download("policy.toml", `${file}`, "application/toml");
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
