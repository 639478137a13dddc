// This browser's Web Push subscription. The preference "push" is "made" once the browser has one,
// and "sent" once the site has it too. The site says in `data-push` whether it still has.

import { ApiError, api } from "./api.js";
import { recall, remember } from "./preferences.js";

/** @param {string} text in base64url */
const bytesOf = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));

async function subscription() {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const key = bytesOf((await api("GET", "push/")).key);
  const old = await pushManager.getSubscription();
  if (old && `${new Uint8Array(old.options.applicationServerKey ?? [])}` !== `${key}`) {
    await old.unsubscribe();
  }
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** Rejects if the browser has no push service, or one that the site does not know. */
export async function start() {
  if (!document.body.dataset.push) return; // the host has turned it off
  try {
    await api("POST", "me/push/", (await subscription()).toJSON());
    remember("push", "sent");
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "unauthenticated")) throw error;
    remember("push", "made"); // the first page that has a player sends it
  }
}

/** This alone is enough, since the push service then tells the site. */
async function unsubscribe() {
  remember("push", "");
  const registration = await navigator.serviceWorker.getRegistration();
  const old = await registration?.pushManager?.getSubscription();
  await old?.unsubscribe();
  return old;
}

export async function stop() {
  const wasSent = recall("push") === "sent";
  const old = await unsubscribe();
  if (old && wasSent) await api("POST", "me/push/remove/", { endpoint: old.endpoint });
}

/** The site has no subscription in this language for this sign-in, which may be a new one. */
export async function catchUp() {
  if (document.body.dataset.push === "missing") {
    if (Notification.permission === "granted") await start();
  } else if (recall("push") === "sent") {
    remember("notifications", "false"); // signed out, so the next player chooses afresh
    await unsubscribe();
  }
}
