/** Ways for a view to redraw only when what it shows has changed. */

import { latest } from "../latest.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

/** What is out of sight is drawn once the inputs have rested this long. */
const REST_MS = 200;

/**
 * Call `draw` now, and whenever `pick` gives another value.
 * @template T
 * @param {Lab} lab
 * @param {() => T} pick
 * @param {(value: T) => void} draw
 */
export function watch(lab, pick, draw) {
  /** @type {unknown} */
  let seen = Symbol("nothing yet");
  lab.subscribe(() => {
    const value = pick();
    if (value === seen) return;
    seen = value;
    draw(value);
  });
}

/** @param {Lab} lab */
export function isWorking(lab) {
  return lab.outcome.status === "pending" && lab.engine.status === "ready";
}

/**
 * Call `draw` with each result, or with null when there is none to show.
 *
 * While a running engine works on a change, the old drawing stays, so that typing does not
 * flicker, and the `regions` are marked busy, which fades them if the wait can be noticed.
 * @param {Lab} lab
 * @param {Element[]} regions
 * @param {(result: import("../lab/outcome.js").Current | null) => void} draw
 */
export function watchResult(lab, regions, draw) {
  watch(
    lab,
    () => (lab.outcome.status === "pending" ? lab.engine.status : lab.outcome),
    () => {
      const busy = isWorking(lab);
      for (const region of regions) region.setAttribute("aria-busy", `${busy}`);
      if (!busy) draw(lab.outcome.status === "current" ? lab.outcome : null);
    },
  );
}

/**
 * Keep a part of the page in step without holding up the verdict. Its `regions` are marked busy at
 * once, and drawn when the verdict has been painted or, if they are out of sight, when typing rests.
 * @template [T=undefined]
 * @param {Lab} lab
 * @param {object} part
 * @param {Element[]} part.regions
 * @param {() => unknown} [part.key] What it shows changes only with this, or with the outcome.
 * @param {() => Promise<T>} [part.fetch] Gets what more it needs. A late answer is dropped.
 * @param {(fetched: T) => void} part.draw
 */
export function afterVerdict(lab, { regions, key, fetch, draw }) {
  const inSight = new Set(regions);
  /** @type {unknown[]} */
  let wanted = [];
  let drawn = wanted;
  let timer = 0;

  /** @param {boolean} busy */
  function mark(busy) {
    for (const region of regions) if (region.ariaBusy !== `${busy}`) region.ariaBusy = `${busy}`;
  }

  const refresh = latest(async () => {
    await painted();
    const drawing = wanted;
    if (drawing === drawn || isWorking(lab)) return;
    const fetched = /** @type {T} */ (await fetch?.());
    if (drawing !== wanted) return;
    drawn = drawing;
    draw(fetched);
    mark(false);
  });
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      inSight[isIntersecting ? "add" : "delete"](target);
    }
    if (inSight.size) refresh();
  });
  for (const region of regions) observer.observe(region);

  lab.subscribe(() => {
    const now = [key?.(), lab.outcome, lab.engine.status];
    if (now.every((value, index) => value === wanted[index])) return;
    wanted = now;
    mark(true);
    clearTimeout(timer);
    if (isWorking(lab)) return;
    if (inSight.size) refresh();
    else timer = window.setTimeout(refresh, REST_MS);
  });
}

function painted() {
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}
