/** The visitor's labels, kept in the browser: for each log's name, the text of a label file. */

import { download, fill, find, h } from "../dom.js";
import { isTextsByName } from "../lab/shapes.js";
import { onCleared, Stored } from "../lab/storage.js";
import { counted } from "./report.js";

export class Kept {
  /** @type {Stored<Record<string, string>>} */
  #stored = new Stored("labels", 1, isTextsByName);
  /** @type {Map<string, string>} What the browser would not store. */
  #unstored = new Map();

  /** @param {() => void} onErased */
  constructor(onErased) {
    onCleared(() => {
      this.#unstored.clear();
      onErased();
    });
  }

  /** Whether leaving the page would lose labels. */
  get atRisk() {
    return this.#unstored.size > 0;
  }

  /** @param {string} name */
  get(name) {
    return this.#all().get(name) ?? "";
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  set(name, text) {
    this.#unstored.set(name, text);
    if (!this.#stored.write(Object.fromEntries(this.#all()))) this.#unstored.clear();
  }

  /** @param {string} [open] The log that shows its own labels. */
  draw(open) {
    const items = [...this.#all()].map(([name, text]) => {
      const lines = text.split("\n").filter((line) => line && !line.includes('"expected": null'));
      const onclick = () => download("labels.jsonl", `${lines.join("\n")}\n`, "application/jsonl");
      return (
        name !== open &&
        lines.length > 0 &&
        h(
          "li",
          {},
          `${counted(lines.length, "label")} kept for `,
          h("strong", {}, h("bdi", {}, name)),
          ". Open that log again to go on, or ",
          h("button", { class: "link", type: "button", onclick }, "save them as a file"),
          ".",
        )
      );
    });
    fill(find("#logs-kept"), items);
  }

  /** Read afresh each time, since another tab may have written. */
  #all() {
    return new Map([...Object.entries(this.#stored.read().value ?? {}), ...this.#unstored]);
  }
}
