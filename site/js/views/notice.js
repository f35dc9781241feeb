/** The notice above the lab. It is about the page as it stands, so it goes at the next change. */

import { fill, find } from "../dom.js";

/** @import { Inputs, Lab } from "../lab/lab.js" */

/** @type {{about: Inputs, act?: () => void} | null} */
let shown = null;

/** @param {Lab} lab */
export function mountNotice(lab) {
  find("#link-dismiss").addEventListener("click", () => {
    notify(lab);
    find("#share").focus();
  });
  find("#link-action").addEventListener("click", () => shown?.act?.());
  lab.subscribe(() => shown && shown.about !== lab.inputs && notify(lab));
}

/**
 * @param {Lab} lab
 * @param {string} [message] With none, the notice goes.
 * @param {{label: string, act: () => void}} [offer]
 */
export function notify(lab, message, offer) {
  shown = message ? { about: lab.inputs, act: offer?.act } : null;
  fill(find("#link-message"), message);
  fill(find("#link-action"), offer?.label).hidden = !offer;
  const notice = find("#link-notice");
  notice.hidden = !message;
  if (message) notice.scrollIntoView({ block: "nearest" });
}
