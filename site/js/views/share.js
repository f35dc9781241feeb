/** Make a share link, and open the one in the address bar. */

import { data } from "../data.js";
import { copy, fill, find } from "../dom.js";
import { decode, encode, LinkError } from "../lab/link.js";

/** @param {import("../lab/lab.js").Lab} lab */
export function mountShare(lab) {
  const button = find("#share");
  const notice = find("#link-notice");
  /** @type {import("../lab/lab.js").Inputs | null} The inputs that the address stands for. */
  let linked = null;

  /** @param {string} [message] */
  function say(message) {
    fill(find("#link-message"), message);
    notice.hidden = !message;
  }

  /** @param {string} fragment */
  function setAddress(fragment) {
    history.replaceState(null, "", location.pathname + location.search + fragment);
  }

  async function openAddress() {
    const fragment = location.hash.slice(1);
    if (!fragment || document.getElementById(fragment)) return;
    linked = null;
    try {
      lab.load(await decode(fragment), "link");
      linked = lab.inputs;
      say();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      lab.update({ rules: "standard", policy: {} });
      lab.loadExample(data.opening);
      say(`${error.message} Showing the default page.`);
    }
  }

  button.addEventListener("click", async () => {
    const { inputs } = lab;
    try {
      setAddress(`#${await encode(inputs)}`);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      return say(error.message);
    }
    linked = inputs;
    const copied = await copy(button, location.href);
    say(copied ? undefined : "The link is in the address bar: copy it from there.");
  });
  find("#link-dismiss").addEventListener("click", () => {
    say();
    button.focus();
  });
  addEventListener("hashchange", openAddress);
  lab.subscribe(() => {
    // The address must never stand for something other than what is on the page.
    if (!linked || linked === lab.inputs) return;
    linked = null;
    setAddress("");
  });
  openAddress();
}
