/** The choice of what to look at: the view, the examples, the story, and the visitor's drafts. */

import { data } from "../data.js";
import { assign, fill, find } from "../dom.js";
import { stateBadge } from "../states.js";
import { bindRadios } from "./comparison.js";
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
      if (text) lab.open({ text });
      else lab.loadExample(id);
    });
  }
  start.addEventListener("click", () => {
    const shown = Boolean(story.hidden);
    if (shown) lab.loadExample(data.scenes[0]?.id);
    showStory(shown);
  });
  mountViews(lab);

  watch(
    lab,
    () => lab.example?.id,
    (id) => {
      for (const button of choices)
        assign(button, { "aria-pressed": button.dataset.example === id });
      if (data.scenes.some((scene) => scene.id === id)) showStory(true);
    },
  );
  // The story is about its own words, and goes with them.
  lab.subscribe(() => {
    const told = data.scenes.some((scene) => scene.text === lab.desk.given);
    if (!told && !story.hidden) showStory(false);
  });
  watch(
    lab,
    () => lab.inputs.rules,
    (rules) => {
      for (const { id, results } of data.scenes) {
        fill(find(`[data-example=${id}] span`), stateBadge(results[rules].resolution_state));
      }
    },
  );
}

/** @param {import("../lab/lab.js").Lab} lab */
function mountViews(lab) {
  const view = () => lab.work.view;
  bindRadios(lab, "#views", view, (name) =>
    lab.change({ view: /** @type {import("../lab/work.js").View} */ (name) }),
  );
  watch(lab, view, (name) => assign(document.documentElement, { "data-view": name }));

  for (const button of document.querySelectorAll(".restore-draft")) {
    button.addEventListener("click", () => {
      lab.bringBack();
      find(lab.inputs.call ? "#call-proposed" : "#instruction").focus();
    });
    watch(
      lab,
      () => lab.desk.drafts.length,
      (drafts) => button.toggleAttribute("hidden", !drafts),
    );
  }
}
