/** The policy's form. The lab's policy holds only the settings that differ from their defaults. */

import { download, fill, find } from "../dom.js";
import { asPolicyFile, disabledRules } from "../lab/outcome.js";
import { watch } from "../views/watch.js";
import { shortened } from "../words.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

/** @param {Lab} lab */
export function mountControls(lab) {
  const form = find("#gate-policy", HTMLFormElement);
  bindPolicyForm(form, lab);
  find("#gate-reset").addEventListener("click", () => lab.update({ policy: {}, declared: {} }));
  watch(
    lab,
    () => lab.inputs.policy,
    () => {
      const mode = new FormData(form).get("mode");
      for (const hint of form.querySelectorAll("[data-mode]")) {
        hint.toggleAttribute("hidden", hint.getAttribute("data-mode") !== mode);
      }
      const disabled = disabledRules(lab.inputs).join(", ");
      fill(find("#gate-disabled"), `Rules switched off: ${disabled}`).hidden = !disabled;
    },
  );
  watch(
    lab,
    () => lab.inputs.declared,
    (declared) => {
      const parts = Object.entries(declared).map(
        ([section, entries]) => `${section}: ${Object.keys(entries ?? {}).join(", ")}`,
      );
      const text = `It also declares ${shortened(parts.join("; "), 200)}`;
      fill(find("#gate-declared"), text).hidden = !parts.length;
    },
  );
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
    if (!(input instanceof HTMLInputElement && input.name)) return;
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
      if (input.name) show(input, policy[input.name] ?? defaultOf(input));
    }
  });
}

/** @param {Lab} lab Its whole policy, in the form of a policy file. */
export function policyFile(lab) {
  return asPolicyFile(lab.inputs);
}

/**
 * Make a policy file the lab's policy. Rejects if the engine refuses the file.
 * @param {Lab} lab
 * @param {File} file
 * @returns {Promise<() => void>} Puts the earlier policy back.
 */
export async function importPolicy(lab, file) {
  const before = lab.work;
  const settings = await lab.engine.call("policy.read", { content: await file.arrayBuffer() });
  lab.change({ settings, lentSettings: null });
  return () => lab.change({ settings: before.settings, lentSettings: before.lentSettings });
}

/**
 * Offer the lab's policy as a file. Rejects if the engine refuses the policy.
 * @param {Lab} lab
 */
export async function exportPolicy(lab) {
  const file = await lab.engine.call("policy.export", { policy: policyFile(lab) });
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
