// System notifications, once the player has asked for them. A tab in the background shows its own
// at once, and push.js has the site send them when no tab is open. It is one choice for both.

import { find, plain, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { recall, remember } from "./preferences.js";

// A browser offers neither on plain HTTP, nor an iPhone outside an installed site.
const possible = "Notification" in globalThis && "serviceWorker" in navigator;

export const notificationsOn = () =>
  possible && Notification.permission === "granted" && recall("notifications") === "true";

/** @param {{ id: string, title?: string, body?: string }} message with no title, withdraws */
async function tellWorker(message) {
  await navigator.serviceWorker.register("/service-worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage(message);
}

/** @param {string} id of a game */
export function withdraw(id) {
  if (notificationsOn()) tellWorker({ id }).catch(() => {});
}

/** @type {(id: string, title: string, body: string) => Promise<void>} a game has one at a time */
export async function notify(id, title, body) {
  if (!document.hidden || !notificationsOn()) return;
  document.addEventListener("visibilitychange", () => withdraw(id), { once: true });
  // Nothing can be said to somebody who is not looking, so a failure goes unremarked.
  await tellWorker({ id, title: plain(title), body: plain(body) }).catch(() => {});
}

/** @param {boolean} on */
function reach(on) {
  if (!on) return "";
  return recall("push") && document.body.dataset.push
    ? gettext("On this device, even when the site is closed.")
    : gettext("On this device, but only while the site is open in a tab.");
}

/** For a page that includes notify_choice.html. */
export function mountNotificationChoice() {
  /** @type {HTMLInputElement} */
  const box = find("#notify");
  const [note, refusal] = [find("#notify-note"), find("#notify-refusal")];
  const mustInstall = isSecureContext && "standalone" in navigator && !navigator.standalone;
  const hasSignedOut = document.body.dataset.push === "nobody" && recall("push") === "sent";
  find("#notify-choice").hidden = !possible && !(mustInstall && document.body.dataset.push);
  find("#notify-install").hidden = possible;
  find("#notify-choice label").hidden = !possible;
  box.checked = notificationsOn() && !hasSignedOut;
  setText(note, reach(box.checked));

  /** @param {boolean} wanted */
  async function apply(wanted) {
    remember("notifications", `${wanted}`);
    const on = notificationsOn();
    await import("./push.js").then((push) => (on ? push.start() : push.stop())).catch(() => {});
    if (wanted !== box.checked) return; // the next click is waiting its turn
    box.checked = on;
    setText(note, reach(on));
    const blocked = gettext("Your browser is blocking notifications from this site.");
    setText(refusal, wanted && !on ? blocked : "");
  }

  let applied = Promise.resolve();
  box.addEventListener("change", () => {
    const wanted = box.checked;
    const asked = wanted && Notification.requestPermission(); // only a click may ask
    applied = Promise.all([applied, asked]).then(() => apply(wanted));
  });
}
