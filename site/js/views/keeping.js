/** Keep the visitor's work in the browser, say so, and clear it when they ask. */

import { find, redraw } from "../dom.js";
import { clearStored, Stored } from "../lab/storage.js";
import { freshWork, isWork, same, withDrafts, written } from "../lab/work.js";
import { notify } from "./notice.js";

/**
 * @import { Lab } from "../lab/lab.js"
 * @import { Work } from "../lab/work.js"
 */

/** Typing is not held up for a save. Leaving the page saves at once. */
const SAVE_MS = 400;
const NOTES = {
  kept: "Saved in this browser only, and never sent anywhere.",
  blocked: "Never sent anywhere. This browser’s storage is blocked or full, so it is not saved.",
  newer: "Never sent anywhere. Work saved by a newer lab is left alone, so this is not saved.",
  damaged: "Saved in this browser only. What was saved before could not be read.",
};

/** @type {Stored<Work>} For the next visit. */
const lasting = new Stored("work", 1, isWork);
/** @type {Stored<Work>} For a reload, which must bring back this tab's work and not another's. */
const ofThisTab = new Stored("work", 1, isWork, "sessionStorage");

/** @param {Lab} lab */
export function mountKeeping(lab) {
  const { value: stored, problem } = lasting.read();
  const resumed = ofThisTab.read().value ?? stored;
  if (resumed) lab.change(resumed);
  /** The work as this tab last read or wrote it. */
  let saved = lab.work;
  let timer = 0;

  /** @param {keyof typeof NOTES | undefined} state */
  const say = (state) => redraw(find("#privacy-note"), NOTES[state ?? "kept"]);

  function save() {
    clearTimeout(timer);
    if (lab.work === saved) return;
    const theirs = lasting.read().value;
    const work = theirs && !same(theirs, saved) ? merged(lab.work, theirs) : lab.work;
    if (work !== lab.work) lab.change(work);
    saved = lab.work;
    ofThisTab.write(saved);
    say(lasting.write(saved));
  }

  function clear() {
    save();
    const undo = clearStored();
    delete document.documentElement.dataset.theme;
    lab.memory.reload();
    lab.change(freshWork());
    saved = lab.work;
    say("kept");
    notify(lab, "Your text, policy, labels and preferences are cleared from this browser.", {
      label: "Undo",
      act() {
        undo();
        location.reload();
      },
    });
  }

  say(problem);
  find("#clear-saved").addEventListener("click", clear);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  lab.subscribe(() => {
    clearTimeout(timer);
    if (lab.work !== saved) timer = window.setTimeout(save, SAVE_MS);
  });
}

/**
 * `work`, with what was written in another tab among its drafts, since saving replaces that.
 * @param {Work} work
 * @param {Work} theirs
 * @returns {Work}
 */
function merged(work, theirs) {
  /** @param {import("../lab/work.js").View} view */
  function desk(view) {
    const [mine, other] = [work.desks[view], theirs.desks[view]];
    return withDrafts(mine, [...mine.drafts, ...written(other), ...other.drafts]);
  }
  return { ...work, desks: { instruction: desk("instruction"), call: desk("call") } };
}
