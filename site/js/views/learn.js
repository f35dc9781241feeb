/** Learn: once the visitor opts in, remember the format that they ask for. */

import { learn } from "../../sdk/index.js";
import { find, h, redraw } from "../dom.js";
import { record } from "../lab/memory.js";
import { capitalised, plainName, shortened } from "../words.js";
import { facts, hint } from "./loop.js";
import { isWorking, watchResult } from "./watch.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

/** A half-typed word is no preference, so typed text must stand this long to be learned from. */
const SETTLE_MS = 600;
const PROBLEMS = {
  newer: "Your saved preferences come from a newer version of the lab, so they are left untouched.",
  damaged: "Your saved preferences could not be read. Opting in again replaces them.",
  blocked: "This browser blocks storage, so anything learned lasts only for this visit.",
};

/** @param {Lab} lab */
export function mountLearn(lab) {
  const { memory } = lab;
  const toggle = find("#learn-switch", HTMLInputElement);
  /** The request last learned from, so that what is forgotten is not learned again at once. */
  let studied = "";
  let timer = 0;

  /** @param {Record<string, string> | null} preferences */
  function save(preferences) {
    clearTimeout(timer);
    memory.save(preferences);
    lab.change();
  }

  /** @param {import("../data.js").Analysis} analysis */
  async function study(analysis) {
    // A format that came with an example or a log row is someone else's taste.
    const findings = analysis.findings.filter(
      ({ kind, text }) => kind === "answer" || !lab.desk.given.includes(text),
    );
    // A failed engine has its own notice.
    const learned = await learn({ ...analysis, findings }).catch(() => ({}));
    const merged = { ...memory.preferences, ...learned };
    if (memory.enabled && JSON.stringify(merged) !== JSON.stringify(memory.preferences))
      save(merged);
  }

  function useOwn() {
    lab.change({ lentPreferences: null });
    toggle.focus();
  }

  function forget() {
    save({});
    toggle.focus();
  }

  toggle.addEventListener("change", () => {
    studied = "";
    save(toggle.checked ? {} : null);
  });
  addEventListener("storage", ({ key }) => {
    if (key !== record.key && key !== null) return;
    memory.reload();
    lab.change();
  });

  const draw = () => {
    toggle.checked = memory.enabled;
    toggle.disabled = memory.problem === "newer";
    const [status, tone] = isInUse(lab)
      ? ["In use", "assume"]
      : [memory.enabled ? "On" : "Off", "neutral"];
    redraw(find("#learn-status"), h("span", { class: "badge", "data-tone": tone }, status));
    redraw(find("#learn-body"), describe(lab, { forget, useOwn }));
  };
  lab.subscribe(() => lab.outcome.status === "pending" && clearTimeout(timer));
  lab.subscribe(() => isWorking(lab) || draw());
  watchResult(lab, [], (result) => {
    const request = JSON.stringify([lab.inputs.text, lab.inputs.answers]);
    if (result?.source !== "engine" || !memory.enabled || request === studied) return;
    if (lab.work.lentPreferences) return;
    const typing = document.activeElement?.id === "instruction";
    timer = window.setTimeout(
      () => {
        studied = request;
        study(result.analysis);
      },
      typing ? SETTLE_MS : 0,
    );
  });
}

/** @param {Lab} lab */
function isInUse({ outcome }) {
  const slots = outcome.status === "current" ? outcome.analysis.specification : [];
  return slots.some((slot) => slot.source === "preference");
}

/**
 * @param {Lab} lab
 * @param {{forget: () => void, useOwn: () => void}} actions
 */
function describe({ memory, work, inputs }, { forget, useOwn }) {
  /** @type {(label: string, onclick: () => void) => HTMLElement} */
  const link = (label, onclick) => h("button", { class: "link", type: "button", onclick }, label);
  const saved = Object.entries(memory.preferences);
  const lent = Object.values(inputs.preferences).map((value) => shortened(value));
  const parts = [];
  if (memory.problem)
    parts.push(h("p", { class: "notice", "data-tone": "ask" }, PROBLEMS[memory.problem]));
  if (saved.length) {
    parts.push(
      facts(
        saved.map(([name, value]) => [
          capitalised(plainName(name)),
          [h("bdi", {}, shortened(value)), " · ", link("Forget", forget)],
        ]),
      ),
    );
  }
  if (work.lentPreferences && (memory.enabled || lent.length)) {
    const used = h("bdi", {}, lent.join(", ") || "none");
    parts.push(
      hint(
        "This link’s preferences apply (",
        used,
        "); yours are left alone. ",
        link("Use mine", useOwn),
      ),
    );
  } else if (saved.length) {
    parts.push(hint("Used when you name no format, and the agent says so each time."));
  } else if (memory.enabled) {
    parts.push(
      hint("Nothing yet. Ask for a format, such as “as a table”, and it becomes your default."),
    );
  } else if (!memory.problem) {
    parts.push(
      hint(
        "Kept in this browser only, disclosed at each use, and never used to fill a critical gap.",
      ),
    );
  }
  return parts;
}
