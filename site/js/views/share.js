/** Make a share link, open the one in the address bar, and say while its policy is in force. */

import { copy, find } from "../dom.js";
import { LinkError } from "../lab/link.js";
import { notify } from "./notice.js";
import { watch } from "./watch.js";

/** @param {import("../lab/lab.js").Lab} lab */
export function mountShare(lab) {
  const button = find("#share");
  button.addEventListener("click", async () => {
    try {
      const copied = await copy(button, await lab.address.share());
      notify(lab, copied ? undefined : "The link is in the address bar: copy it from there.");
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      notify(lab, error.message);
    }
  });
  lab.address.follow((message) =>
    notify(lab, message && `${message} Nothing on the page was changed.`),
  );

  for (const notice of document.querySelectorAll(".lent-policy")) {
    notice.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      const { settings, lentSettings } = lab.work;
      const kept = target.value === "keep" && lentSettings;
      lab.change({ settings: kept || settings, lentSettings: null });
      find(`${notice.getAttribute("data-then")}`).focus({ preventScroll: true });
    });
    watch(
      lab,
      () => !lab.work.lentSettings,
      (hidden) => notice.toggleAttribute("hidden", hidden),
    );
  }
}
