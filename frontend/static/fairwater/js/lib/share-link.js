// Ways to pass a link on.

import { announce } from "./announce.js";
import { html, setText } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * On plain HTTP there is no clipboard API, so the text is also selected, which is enough for the
 * old command and, failing that, for the reader.
 * @param {HTMLElement} button says for a moment how it went
 * @returns {(source: HTMLElement) => Promise<boolean>} copies an element's text
 */
function createCopier(button) {
  const label = [...button.childNodes];
  return async (source) => {
    getSelection()?.selectAllChildren(source);
    let copied = true;
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
    } catch {
      copied = document.execCommand("copy");
    }
    button.textContent = copied ? gettext("Copied") : gettext("Selected");
    announce(copied ? gettext("Copied.") : gettext("Selected. Copy it from the browser’s menu."));
    setTimeout(() => button.replaceChildren(...label), 2000);
    return copied;
  };
}

/** @type {(button: HTMLElement, source: HTMLElement) => void} */
export function copyOnClick(button, source) {
  const copy = createCopier(button);
  button.addEventListener("click", () => copy(source));
}

/**
 * Make a button open the device's share sheet. Where there is none, it copies the text and the link.
 * @param {HTMLElement} button
 * @param {() => { url: string, text?: string, title?: string }} content
 */
export function shareOnClick(button, content) {
  const [copy, source] = [createCopier(button), html("pre")];
  button.addEventListener("click", async () => {
    const shared = content();
    try {
      return await navigator.share(shared);
    } catch (error) {
      // The sheet was closed, or is still open from the first half of a double click.
      if (["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) return;
    }
    source.textContent = [shared.text, shared.url].filter(Boolean).join("\n");
    source.className = "to-copy visually-hidden";
    button.after(source);
    if (await copy(source)) source.remove();
    else source.className = "to-copy";
  });
}

/** @type {(element: HTMLElement, link: string, label: string) => void} */
export function showQrCode(element, link, label) {
  import("./qr-code.js")
    .then(({ qrImage }) => element.replaceChildren(qrImage(link, label)))
    .catch(() => setText(element, gettext("The QR code could not be drawn. Use the link.")));
}
