// Shows notifications, pushed or from a tab, which Android allows from nowhere else. It handles no
// request and keeps no copy of the site, so it cannot come between a player and the host.

/** @type {any} */
const worker = self;

// A tab and a push may bring the same news, which should sound once.
const SAME_NEWS_MS = 15_000;

/**
 * @param {string} path
 * @returns {Promise<{ id: string, visibilityState: string, focus(): Promise<unknown> }[]>}
 */
async function tabsAt(path) {
  /** @type {any[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(({ url }) => new URL(url).pathname === path);
}

/** @param {{ path: string, title: string, body?: string, lang?: string }} news one for each page */
async function show({ path, title, body, lang }) {
  const [old] = await worker.registration.getNotifications({ tag: path });
  const renotify = !(Date.now() - old?.data < SAME_NEWS_MS);
  const options = { body, lang, tag: path, data: Date.now(), renotify, icon: "/icon.png" };
  await worker.registration.showNotification(title, options);
}

/** @param {{ data: { id: string, title?: string, body?: string }, source?: { id: string } }} event */
async function onMessage({ data: { id, title, body }, source }) {
  const path = `/g/${id}`;
  if (!title) {
    for (const old of await worker.registration.getNotifications({ tag: path })) old.close();
    return;
  }
  const others = (await tabsAt(path)).filter((tab) => tab.id !== source?.id);
  if (!others.some((tab) => tab.visibilityState === "visible")) await show({ path, title, body });
}

/** @param {{ notification: Notification }} event */
async function onClick({ notification }) {
  notification.close();
  const [tab] = await tabsAt(notification.tag);
  await (tab ? tab.focus() : worker.clients.openWindow(notification.tag));
}

/** @param {{ oldSubscription?: PushSubscription, newSubscription?: PushSubscription }} event */
async function onNewAddress({ oldSubscription, newSubscription }) {
  const fresh =
    newSubscription ?? (await worker.registration.pushManager.subscribe(oldSubscription?.options));
  await fetch("/api/v1/me/push/", { method: "POST", body: JSON.stringify(fresh) });
}

const handlers = {
  install: () => worker.skipWaiting(),
  message: onMessage,
  notificationclick: onClick,
  // Always shown: Safari ends a subscription whose pushes show nothing.
  push: (/** @type {any} */ { data }) => show(data.json()),
  pushsubscriptionchange: onNewAddress,
};
for (const [type, handle] of Object.entries(handlers)) {
  worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(handle(event)));
}
