/** The names of the files that come with the instruction. */

import { fill, find, h, icon } from "../dom.js";
import { watch } from "./watch.js";

/** @param {import("../lab/lab.js").Lab} lab */
export function mountAttachments(lab) {
  const list = find("#attachments");
  const field = find("#attachment-name", HTMLInputElement);

  find("#attach").addEventListener("submit", (event) => {
    event.preventDefault();
    const name = field.value.trim();
    if (name) lab.edit({ attachments: [...new Set([...lab.inputs.attachments, name])] });
    field.value = "";
    field.focus();
  });

  /** @param {string} name */
  function chip(name) {
    const onclick = () => {
      lab.edit({ attachments: lab.inputs.attachments.filter((other) => other !== name) });
      field.focus();
    };
    const button = {
      class: "button small",
      type: "button",
      "aria-label": `Remove ${name}`,
      onclick,
    };
    return h("li", {}, h("button", button, icon("file"), h("bdi", {}, name), icon("cross")));
  }

  watch(
    lab,
    () => lab.inputs.attachments,
    (names) => {
      fill(list, names.map(chip)).hidden = !names.length;
    },
  );
}
