// Ways to pass a link on.

import { announce } from "./announce.js";
import { setText } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Make a button copy an element's text. On plain HTTP there is no clipboard API, so the text is
 * also selected, which is enough for the old command and, failing that, for the reader.
 * @param {HTMLElement} button
 * @param {HTMLElement} source
 */
export function copyOnClick(button, source) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(source);
    let copied = true;
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
    } catch {
      copied = document.execCommand("copy");
    }
    button.textContent = copied ? gettext("Copied") : gettext("Selected");
    announce(copied ? gettext("Copied.") : gettext("Selected. Copy it from the browser’s menu."));
    setTimeout(() => button.replaceChildren(label ?? ""), 2000);
  });
}

/** @type {(element: HTMLElement, link: string, label: string) => void} */
export function showQrCode(element, link, label) {
  import("./qr-code.js")
    .then(({ qrImage }) => element.replaceChildren(qrImage(link, label)))
    .catch(() => setText(element, gettext("The QR code could not be drawn. Use the link.")));
}
