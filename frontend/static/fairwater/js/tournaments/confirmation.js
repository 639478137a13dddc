// The question that comes before something that cannot be undone.

import { find, setText } from "../lib/dom.js";

/** @type {(question: string, consequence: string, yes: string) => Promise<boolean>} */
export function confirmed(question, consequence, yes) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirmation");
  setText(find("#question"), question);
  setText(find("#consequence"), consequence);
  setText(find("#confirm"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
