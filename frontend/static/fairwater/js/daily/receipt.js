// What this device was told about a day's fleet, kept so that the site cannot take it back.

import { recall, remember } from "../lib/preferences.js";

/**
 * @import { Shot } from "../rules/view.js"
 *
 * @typedef {object} Receipt
 * @property {string} commitment the one that held when the first answer came
 * @property {boolean} fromStart whether that was seen before any shot
 * @property {Shot[][]} runs more than one if the shots were ever replaced, as by a sign-in
 */

const KEY = "daily-receipts";
const KEPT_DAYS = 30;

/** @type {(shots: Shot[], start: Shot[]) => boolean} */
const startsWith = (shots, start) =>
  JSON.stringify(shots.slice(0, start.length)) === JSON.stringify(start);

/** @type {(receipt: Receipt | null, day: { commitment: string, shots: Shot[] }) => Receipt} */
export function withDay(receipt, { commitment, shots }) {
  // Until a shot has been answered, no hash binds anybody.
  if (!shots.length && !receipt?.runs.length) return { commitment, fromStart: true, runs: [] };
  if (!receipt) return { commitment, fromStart: false, runs: [shots] };
  if (receipt.runs.some((run) => startsWith(run, shots))) return receipt;
  return { ...receipt, runs: [...receipt.runs.filter((run) => !startsWith(shots, run)), shots] };
}

/** @returns {Map<string, Receipt>} by date, the longest unused first */
function stored() {
  try {
    return new Map(JSON.parse(recall(KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

/**
 * @param {string} date
 * @param {{ commitment: string, shots: Shot[] }} day
 * @param {Receipt | null} held this page's own, which is all there is if storage is refused
 */
export function keepReceipt(date, day, held) {
  const receipts = stored();
  const saved = receipts.get(date); // perhaps by another tab
  const others = saved?.runs.map((shots) => ({ commitment: saved.commitment, shots })) ?? [];
  const receipt = withDay(others.reduce(withDay, held ?? saved ?? null), day);
  receipts.delete(date);
  remember(KEY, JSON.stringify([...receipts, [date, receipt]].slice(-KEPT_DAYS)));
  return receipt;
}
