/** Ways for a view to redraw only when what it shows has changed. */

/** @typedef {import("../lab/lab.js").Lab} Lab */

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
 * @param {(result: import("../lab/lab.js").Current | null) => void} draw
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
