// What this device keeps about one game, shared by its tabs. It is in IndexedDB for the sake of
// transactions: two tabs cannot each lock a fleet, or each answer a different square.

/** @import { Saved } from "./outbox.js" */

/** @typedef {{ seats: Record<number, Saved>, writtenAt?: number }} Entry */
/** @typedef {{ seat: number, change: (saved: Saved) => Saved, durable: boolean }} Update */

const STORE = "games";
const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_MS = 90 * DAY_MS;
const LONGEST_SILENCE_MS = 22 * DAY_MS; // a week each to answer, fire and reveal
const OPENING_MS = 10_000;
const RETRY_MS = 1000;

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

/** The games with a sealed fleet that this device has not revealed, while they could be live. */
export async function unrevealedGames() {
  const index = (await openDatabase()).transaction(STORE).objectStore(STORE).index("writtenAt");
  const recent = IDBKeyRange.lowerBound(Date.now() - LONGEST_SILENCE_MS);
  const [keys, entries] = [index.getAllKeys(recent), index.getAll(recent)];
  await new Promise((onsuccess, onerror) => Object.assign(entries, { onsuccess, onerror }));
  /** @param {Entry} entry */
  const isUnrevealed = ({ seats }) =>
    Object.values(seats).some(({ sealed }) => sealed && !sealed.revealed);
  return keys.result.filter((_, n) => isUnrevealed(entries.result[n])).map(String);
}

/**
 * `last` stands in for an entry that is gone, as when the browser cleared its storage.
 * @type {(database: IDBDatabase, gameId: string, updates: Update[], last: Entry)
 *   => Promise<{ entry: Entry, changed: boolean }>}
 */
const transact = (database, gameId, updates, last) =>
  new Promise((resolve, reject) => {
    const durability = updates.some(({ durable }) => durable) ? "strict" : "relaxed";
    const transaction = database.transaction(STORE, "readwrite", { durability });
    const store = transaction.objectStore(STORE);
    const read = store.get(gameId);
    transaction.onabort = reject;
    read.onsuccess = () => {
      const before = read.result ?? { seats: {} };
      const entry = applied(read.result ?? last, updates);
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
  let stored = { seats: {} };
  let written = stored;
  let expected = stored;
  /** @type {Update[]} */
  const queue = [];
  /** @type {Update[]} Those that storage would not take. Meanwhile they last as long as the page. */
  let unstored = [];
  /** @type {"loading" | "ready" | "refused" | "failing"} It is refused if it has never worked. */
  let status = "loading";
  /** @type {IDBDatabase | undefined} */
  let database;
  let work = Promise.resolve();
  const tabs = new BroadcastChannel(`fairwater game ${gameId}`);

  /** @param {Update[]} updates */
  async function store(updates) {
    try {
      database ??= await openDatabase();
      const { entry, changed } = await transact(database, gameId, updates, stored);
      [stored, written, unstored, status] = [entry, entry, [], "ready"];
      if (changed) tabs.postMessage("changed");
      return true;
    } catch {
      database = undefined;
      return false;
    }
  }

  /** @param {Update[]} updates */
  async function write(updates) {
    if (status === "loading" || status === "ready") {
      // Safari drops the connection of a page that has slept, so a failure gets one more try.
      if ((await store(updates)) || (await store(updates))) return;
      status = status === "ready" ? "failing" : "refused";
      setTimeout(recover, RETRY_MS);
    }
    unstored.push(...updates);
    written = applied(written, updates);
  }

  /** @param {() => Promise<unknown>} step */
  function inTurn(step) {
    work = work.then(async () => {
      await step();
      expected = applied(written, queue);
      queueMicrotask(onChange); // if it throws, later writes still happen
    });
    return work;
  }

  const refresh = () =>
    inTurn(async () => {
      const updates = [...queue];
      await write(updates);
      queue.splice(0, updates.length);
    });

  /** Opening can hang, so moves do not wait for it. */
  async function recover() {
    database = await openDatabase().catch(() => undefined);
    if (database) await inTurn(() => store(unstored));
    if (!database) setTimeout(recover, RETRY_MS);
  }

  tabs.onmessage = refresh;
  refresh();

  return {
    status: () => status,
    /**
     * What is stored, as far as storage works. Only this may be sent.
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
