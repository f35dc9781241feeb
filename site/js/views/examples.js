/** The presets, the story of the incident, and the taxonomy's samples. */

import { data, example } from "../data.js";
import { assign, fill, find } from "../dom.js";
import { stateBadge } from "../states.js";
import { watch } from "./watch.js";

/** @param {import("../lab/lab.js").Lab} lab */
export function mountExamples(lab) {
  const buttons = [...document.querySelectorAll("button")];
  const choices = buttons.filter((button) => button.dataset.example);
  const story = find("#story");
  const start = find("#story-start");

  /** @param {boolean} shown */
  function showStory(shown) {
    story.hidden = !shown;
    assign(start, { "aria-expanded": shown });
  }

  for (const button of buttons) {
    const { example: id, try: text } = button.dataset;
    if (!id && !text) continue;
    button.addEventListener("click", () => {
      showStory(story.contains(button));
      if (text) lab.open({ text });
      else lab.loadExample(id);
    });
  }
  start.addEventListener("click", () => {
    showStory(Boolean(story.hidden));
    if (!story.hidden) lab.loadExample(data.scenes[0]?.id);
  });

  watch(
    lab,
    () => lab.example?.id,
    (id) => {
      for (const button of choices)
        assign(button, { "aria-pressed": button.dataset.example === id });
      if (data.scenes.some((scene) => scene.id === id)) showStory(true);
      else if (!lab.edited) showStory(false);
    },
  );
  watch(
    lab,
    () => lab.inputs.rules,
    (rules) => {
      for (const button of choices.filter((choice) => story.contains(choice))) {
        const { resolution_state: state } = example(button.dataset.example).results[rules];
        fill(find("span", HTMLElement, button), stateBadge(state));
      }
    },
  );
}
