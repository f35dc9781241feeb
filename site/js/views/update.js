/** Offer to reload when the host has a newer deployment than this tab, whose files may be gone. */

import { find } from "../dom.js";

export function mountUpdate() {
  find("#update-reload").addEventListener("click", () => location.reload());
  document.addEventListener("visibilitychange", () => document.hidden || offerUpdate());
  navigator.serviceWorker?.addEventListener("controllerchange", offerUpdate);
}

/** A deployment is known by the folder of its assets. With no answer, nothing changes. */
export async function offerUpdate() {
  const html = await fetch(location.pathname, { cache: "no-cache" })
    .then((response) => response.text())
    .catch(() => "");
  const [assets] = /assets\/\w+\/(?=boot\.js)/.exec(html) ?? [];
  if (assets) find("#update-notice").hidden = import.meta.url.includes(assets);
}
