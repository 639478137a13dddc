// Small helpers for building and patching the page. Text always goes in as text.

/** @typedef {Record<string, string | number>} Attributes */

// Unicode's isolates, which no name may contain.
const NAME = /\u2068(.*?)\u2069/gu;

/**
 * Marks text that a user chose. In any sentence that `html` or `setText` is given, it becomes a
 * `<bdi>` that a browser's translator leaves alone.
 * @param {string} name
 */
export const asName = (name) => `\u2068${name}\u2069`;

/**
 * Without the marks of `asName`, for where there can be no elements, such as a title.
 * @param {string} text
 */
export const plain = (text) => text.replace(NAME, "$1");

/** @type {(text: string) => (Node | string)[]} */
const withNames = (text) =>
  text.split(NAME).map((part, n) => (n % 2 ? html("bdi", { translate: "no" }, part) : part));

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, plain(`${value}`));
  }
  for (const child of children) {
    element.append(...(typeof child === "string" ? withNames(child) : [child]));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The element that the template promises.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (element);
}

/**
 * Writing the same text again would drop a selection and make a screen reader repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === plain(text)) return;
  element.replaceChildren(...withNames(text).filter(Boolean));
}
