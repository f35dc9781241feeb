/** Small helpers for drawing. Strings always become text, never markup. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

const COPIED_NOTE_MS = 1600;

/**
 * An HTML element. An attribute named `on…` is a listener; false, null and undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element, made like `h`.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const shown = children.flat(2).filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/**
 * Like `fill`, but a child that looks the same as before stays, with its layout and its focus.
 * It keeps its old listeners too, so they must not depend on anything that it does not show.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function redraw(element, ...children) {
  const old = [...element.childNodes];
  const fresh = [...h("div", {}, ...children).childNodes];
  for (const [index, child] of fresh.entries()) {
    const before = old[index];
    if (!before) element.append(child);
    else if (!before.isEqualNode(child)) before.replaceWith(child);
  }
  for (const child of old.slice(fresh.length)) child.remove();
  return element;
}

/**
 * The element that a template promises.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [type]
 * @param {ParentNode} [root]
 * @returns {E}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page lacks ${selector}`);
  return /** @type {E} */ (element);
}

/** @param {string} name A symbol of `templates/icons.html.j2`. */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}

/**
 * The visitor's words, kept from reordering the text around them.
 * @param {string} text
 */
export function quote(text) {
  return h("q", {}, h("bdi", {}, text));
}

/** @param {unknown} error An error, whose message becomes a sentence. */
export function sentence(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(/^[a-z]+ /, (word) => word[0]?.toUpperCase() + word.slice(1))
    .replace(/[^.!?]$/, "$&.");
}

/**
 * Copy text, and say on the button's last `<span>` whether it worked.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  const label = find("span:last-of-type", HTMLElement, button);
  label.dataset.label ??= label.textContent ?? "";
  label.ariaLive = "polite";
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = false;
  }
  label.textContent = copied ? "Copied" : "Copying is blocked";
  setTimeout(() => fill(label, label.dataset.label), COPIED_NOTE_MS);
  return copied;
}

/**
 * Offer a file to save.
 * @param {string} name
 * @param {BlobPart | BlobPart[]} content
 * @param {string} type
 */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content].flat(), { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
