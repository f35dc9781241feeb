/**
 * The address bar and the browser's history.
 *
 * A scene is a run of history entries that show the same request. Following a link or opening a log
 * row begins one, and Back returns to the scene before as it was left. Moving between sections
 * stays in the scene, and so changes nothing.
 */

import { decode, encode, isLink, LinkError, shared } from "./link.js";
import { same } from "./work.js";

/** @import { Inputs, Lab } from "./lab.js" */

export class Address {
  #lab;
  /** @type {number} */
  #scene = history.state?.scene ?? Math.random();
  /** @type {Map<number, () => void>} How to return to each scene that was left. */
  #returns = new Map();
  /** @type {{hash: string, inputs: Inputs} | null} The link that stands for what is shown. */
  #link = null;
  #opening = false;
  /** @type {(message?: string) => void} */
  #complain = () => {};

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /**
   * Open the link in the address bar, if there is one, and each that comes later.
   * @param {(message?: string) => void} complain Told why a link cannot be opened, and told nothing
   *   when one can.
   */
  follow(complain) {
    this.#complain = complain;
    addEventListener("popstate", () => this.#arrive());
    addEventListener("click", (event) => this.#keepLink(event));
    if (isLink(location.hash)) this.#openLink(this.#scene);
    else this.#write();
    this.#lab.subscribe(() => {
      // The address must never stand for something other than what is on the page.
      if (!this.#link || this.#link.inputs === this.#lab.inputs) return;
      this.#link = null;
      if (!this.#opening) this.#write();
    });
  }

  /** Put a link to what is shown in the address bar. Rejects with a `LinkError`. */
  async share() {
    const { inputs } = this.#lab;
    const hash = await encode(inputs);
    if (inputs !== this.#lab.inputs) return new URL(hash, location.href).href;
    this.#link = { hash, inputs };
    this.#write();
    return location.href;
  }

  /** Begin a scene, before the request is replaced. */
  step() {
    this.#enter(Math.random());
    history.pushState({ scene: this.#scene }, "", location.pathname + location.search);
  }

  #arrive() {
    const scene = history.state?.scene;
    const back = scene === this.#scene ? undefined : this.#returns.get(scene);
    if (back) {
      this.#enter(scene);
      back();
    } else if (scene !== this.#scene && isLink(location.hash)) {
      return this.#openLink(scene ?? Math.random());
    }
    this.#write();
  }

  /** @param {number} scene */
  async #openLink(scene) {
    const { hash } = location;
    this.#opening = true;
    try {
      const inputs = await decode(hash);
      if (hash !== location.hash) return;
      this.#enter(scene);
      this.#complain();
      // After a reload, a link that the visitor made themselves is still their own work.
      if (!same(shared(inputs), shared(this.#lab.inputs))) this.#lab.loadLink(inputs);
      this.#link = { hash, inputs: this.#lab.inputs };
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.#complain(error.message);
    } finally {
      this.#opening = false;
    }
    this.#write();
  }

  /** @param {number} scene */
  #enter(scene) {
    const lab = this.#lab;
    const [{ lentSettings, lentPreferences }, { desk }] = [lab.work, lab];
    const [link, focused] = [this.#link, document.activeElement];
    this.#returns.set(this.#scene, () => {
      lab.lay(desk, { lentSettings, lentPreferences });
      const holds = link && same(shared(link.inputs), shared(lab.inputs));
      this.#link = holds ? { hash: link.hash, inputs: lab.inputs } : null;
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    });
    this.#scene = scene;
    this.#link = null;
  }

  /** Mark this entry as the scene's, and have it hold the scene's link and no other. */
  #write() {
    const hash = this.#link?.hash ?? (isLink(location.hash) ? "" : location.hash);
    history.replaceState({ scene: this.#scene }, "", location.pathname + location.search + hash);
  }

  /** @param {MouseEvent} event On a link to a section, whose name must not displace a share link. */
  #keepLink(event) {
    const anchor = event.target instanceof Element && event.target.closest("a[href^='#']");
    const section = anchor && document.getElementById(`${anchor.getAttribute("href")}`.slice(1));
    if (!section || !this.#link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(history.state, "", location.href);
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  }
}
