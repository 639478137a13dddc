// Receipts in the browser's storage, which may be missing, full, or shared with another tab.
// Nothing here throws: a game must go on without its receipt.

/** @import { Receipt } from "./receipt.js" */

const PREFIX = "fairwater/1 receipt ";
const CAPACITY = 200;
const WEEK = 7 * 24 * 60 * 60 * 1000;

const LISTS = ["seats", "saw", "early", "sent"]; // all that release 1.0 stored

/**
 * @param {string} key
 * @returns {{ rank: number, receipt: Receipt } | null}
 */
function read(key) {
  try {
    const entry = JSON.parse(localStorage.getItem(key) ?? "");
    const { also_saw, ...receipt } = entry.receipt; // release 1.1 kept some of `saw` apart
    if (!LISTS.every((list) => Array.isArray(receipt[list]))) return null;
    return { ...entry, receipt: { ...receipt, saw: receipt.saw.concat(also_saw ?? []) } };
  } catch {
    return null;
  }
}

/** @param {string} gameId */
export const load = (gameId) => read(PREFIX + gameId)?.receipt;

/**
 * @param {string} gameId
 * @param {Receipt} receipt
 * @param {boolean} playing whether the game still needs it: an untimed one can be silent for a week
 */
export function store(gameId, receipt, playing) {
  const key = PREFIX + gameId;
  const text = JSON.stringify({ rank: Date.now() + (playing ? WEEK : 0), receipt });
  try {
    if (localStorage.getItem(key) === null) {
      for (const old of othersByRank(key).slice(CAPACITY - 1)) localStorage.removeItem(old);
    }
    if (fits(key, text)) return;
    for (const old of othersByRank(key).reverse()) {
      localStorage.removeItem(old);
      if (fits(key, text)) return;
    }
  } catch {
    // Storage is switched off. The receipt lasts as long as the page.
  }
}

/** @type {(gameId: string, listener: () => void) => void} */
export function whenAnotherTabStores(gameId, listener) {
  globalThis.addEventListener?.("storage", ({ key, newValue }) => {
    if (key === PREFIX + gameId && newValue) listener();
  });
}

/** @type {(key: string, text: string) => boolean} */
function fits(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} own */
const othersByRank = (own) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX) && key !== own)
    .map((key) => ({ key, rank: read(key)?.rank ?? 0 }))
    .sort((one, other) => other.rank - one.rank)
    .map(({ key }) => key);
