/**
 * Whatever is marked `aria-busy` fades, but not for the few milliseconds that a keystroke takes.
 * A delayed CSS transition would do the same, at the cost of a repaint for every key.
 */

const PATIENCE_MS = 100;

export function mountFading() {
  /** @type {Map<Element, number>} */
  const timers = new Map();

  /** @param {Element} region */
  function reconsider(region) {
    if (region.getAttribute("aria-busy") !== "true") {
      clearTimeout(timers.get(region));
      timers.delete(region);
      region.classList.toggle("faded", false);
    } else if (!timers.has(region)) {
      timers.set(
        region,
        window.setTimeout(() => isInSight(region) && region.classList.add("faded"), PATIENCE_MS),
      );
    }
  }

  new MutationObserver((changes) => {
    for (const { target } of changes) reconsider(/** @type {Element} */ (target));
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
}

/** @param {Element} region */
function isInSight(region) {
  const { top, bottom } = region.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
