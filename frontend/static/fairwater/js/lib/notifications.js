// System notifications for a tab in the background, once the player has asked for them.

import { find, plain, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { recall, remember } from "./preferences.js";

// A browser offers neither on plain HTTP.
const possible = "serviceWorker" in navigator && "Notification" in globalThis;

export const notificationsOn = () =>
  possible && Notification.permission === "granted" && recall("notifications") === "true";

/** @param {{ id: string, title?: string, body?: string }} message with no title, withdraws */
async function tellWorker(message) {
  await navigator.serviceWorker.register("/service-worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage(message);
}

/** @type {(id: string, title: string, body: string) => void} a game has one at a time */
export function notify(id, title, body) {
  if (!document.hidden || !notificationsOn()) return;
  // Nothing can be said to somebody who is not looking, so a failure goes unremarked.
  tellWorker({ id, title: plain(title), body: plain(body) }).catch(() => {});
  const withdraw = () => tellWorker({ id }).catch(() => {});
  document.addEventListener("visibilitychange", withdraw, { once: true });
}

export function mountNotificationChoice() {
  /** @type {HTMLInputElement} */
  const box = find("#notify");
  find("#notify-choice").hidden = !possible;
  box.checked = notificationsOn();
  box.addEventListener("change", async () => {
    const wanted = box.checked;
    if (wanted) await Notification.requestPermission();
    remember("notifications", `${wanted}`);
    box.checked = notificationsOn();
    const blocked = gettext("Your browser is blocking notifications from this site.");
    setText(find("#notify-refusal"), wanted && !box.checked ? blocked : "");
  });
}
