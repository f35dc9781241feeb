/** The lab's policy, as this panel shows, changes and exports it. */

import { download, fill, find } from "../dom.js";

/** @import { Lab } from "../lab/lab.js" */

export const ACTIONS = {
  hold: { tone: "stop", label: "Hold" },
  ask: { tone: "ask", label: "Ask" },
  disclose_and_proceed: { tone: "assume", label: "Act, with a note" },
  proceed: { tone: "act", label: "Act" },
};

/** @param {Lab} lab */
export function policySettings({ inputs }) {
  return { ...inputs.policy, rules: inputs.rules };
}

/** @param {Lab} lab */
export async function exportPolicy(lab) {
  const file = await lab.engine.call("gate.export", { policy: { defaults: policySettings(lab) } });
  download("policy.toml", `${file}`, "application/toml");
}

/**
 * @param {HTMLFormElement} form
 * @param {Lab} lab
 */
export function bindPolicyForm(form, lab) {
  for (const input of form.querySelectorAll("input")) {
    input.addEventListener("input", () =>
      lab.update({ policy: { ...lab.inputs.policy, [input.name]: input.valueAsNumber } }),
    );
    lab.subscribe(() => {
      input.value = `${lab.inputs.policy[input.name] ?? input.defaultValue}`;
      fill(find(`output[for=${input.id}]`), input.value);
    });
  }
}
