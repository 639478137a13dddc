// What this device keeps about one game, shared by its tabs. It is in IndexedDB for the sake of
// transactions: two tabs cannot each lock a fleet, or each answer a different square.

/** @import { Saved } from "./outbox.js" */

/** @typedef {{ seats: Record<number, Saved>, writtenAt?: number }} Entry */
/** @typedef {{ seat: number, change: (saved: Saved) => Saved, durable: boolean }} Update */

const STORE = "games";
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;
const OPENING_MS = 10_000;

/** @returns {Promise<IDBDatabase>} */
const openDatabase = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("fairwater", 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE).createIndex("writtenAt", "writtenAt");
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
    setTimeout(reject, OPENING_MS);
  });

/** @type {(entry: Entry, updates: Update[]) => Entry} */
function applied(entry, updates) {
  const seats = { ...entry.seats };
  for (const { seat, change } of updates) seats[seat] = change(seats[seat] ?? {});
  return { ...entry, seats };
}

/** @param {IDBObjectStore} store */
function forgetOldGames(store) {
  const old = store.index("writtenAt").getAllKeys(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
  old.onsuccess = () => {
    for (const key of old.result) store.delete(key);
  };
}

/**
 * @type {(database: IDBDatabase, gameId: string, updates: Update[])
 *   => Promise<{ entry: Entry, changed: boolean }>}
 */
const transact = (database, gameId, updates) =>
  new Promise((resolve, reject) => {
    const durability = updates.some(({ durable }) => durable) ? "strict" : "relaxed";
    const transaction = database.transaction(STORE, "readwrite", { durability });
    const store = transaction.objectStore(STORE);
    const read = store.get(gameId);
    transaction.onabort = reject;
    read.onsuccess = () => {
      const before = read.result ?? { seats: {} };
      const entry = applied(before, updates);
      const changed = JSON.stringify(entry) !== JSON.stringify(before);
      if (changed) store.put({ ...entry, writtenAt: Date.now() }, gameId);
      if (changed && !read.result) forgetOldGames(store);
      transaction.oncomplete = () => resolve({ entry, changed });
    };
  });

/**
 * @param {string} gameId
 * @param {() => void} onChange called after each read or write
 */
export function openSavedGame(gameId, onChange) {
  /** @type {Entry} */
  let written = { seats: {} };
  let expected = written;
  /** @type {Update[]} */
  const queue = [];
  /** @type {"loading" | "ready" | "refused"} */
  let status = "loading";
  /** @type {IDBDatabase | undefined} */
  let database;
  let work = Promise.resolve();
  const tabs = new BroadcastChannel(`fairwater game ${gameId}`);

  /** @param {Update[]} updates */
  async function write(updates) {
    // Safari drops the connection of a page that has slept, so a failure gets one more try.
    for (let tries = status === "refused" ? 0 : 2; tries; tries--) {
      try {
        database ??= await openDatabase();
        const { entry, changed } = await transact(database, gameId, updates);
        status = "ready";
        if (changed) tabs.postMessage("changed");
        return entry;
      } catch {
        database = undefined;
      }
    }
    status = "refused"; // from here on, the game lasts as long as the page
    return applied(written, updates);
  }

  function refresh() {
    work = work.then(async () => {
      const updates = [...queue];
      written = await write(updates);
      queue.splice(0, updates.length);
      expected = applied(written, queue);
      queueMicrotask(onChange); // if it throws, later writes still happen
    });
    return work;
  }

  tabs.onmessage = refresh;
  refresh();

  return {
    status: () => status,
    /**
     * What is safely stored. Only this may be sent.
     * @type {(seat: number | null) => Saved}
     */
    written: (seat) => written.seats[seat ?? -1] ?? {},
    /**
     * The same, with the changes that are still being written.
     * @type {(seat: number | null) => Saved}
     */
    expected: (seat) => expected.seats[seat ?? -1] ?? {},
    /**
     * @param {number} seat
     * @param {Update["change"]} change pure, as it is run again on whatever another tab stored
     * @param {boolean} durable whether to wait until it would outlast a power cut
     */
    update(seat, change, durable = false) {
      queue.push({ seat, change, durable });
      expected = applied(expected, queue.slice(-1));
      return refresh();
    },
  };
}
