// Shows notifications, which Android allows from nowhere else. It handles no request and keeps no
// copy of the site, so it cannot come between a player and the host.

/** @type {any} */
const worker = self;

/**
 * @param {string} id
 * @returns {Promise<{ id: string, visibilityState: string, focus(): Promise<unknown> }[]>}
 */
async function tabsOfGame(id) {
  /** @type {any[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(({ url }) => new URL(url).pathname === `/g/${id}`);
}

/** @param {{ data: { id: string, title?: string, body?: string }, source: { id: string } }} event */
async function onMessage({ data: { id, title, body }, source }) {
  for (const old of await worker.registration.getNotifications({ tag: id })) {
    if (!title) old.close();
  }
  const others = (await tabsOfGame(id)).filter((tab) => tab.id !== source.id);
  if (!title || others.some((tab) => tab.visibilityState === "visible")) return;
  const options = { body, tag: id, renotify: true, icon: "/icon.png" };
  await worker.registration.showNotification(title, options);
}

/** @param {{ notification: Notification }} event */
async function onClick({ notification }) {
  notification.close();
  const [tab] = await tabsOfGame(notification.tag);
  await (tab ? tab.focus() : worker.clients.openWindow(`/g/${notification.tag}`));
}

worker.oninstall = () => worker.skipWaiting();
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(onMessage(event));
worker.onnotificationclick = (/** @type {any} */ event) => event.waitUntil(onClick(event));
