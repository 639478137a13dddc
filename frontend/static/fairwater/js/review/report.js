// A review as the server sends it, and the asking for one. /api/docs explains each field.

import { api } from "../lib/api.js";
import { locale } from "../lib/i18n.js";

/**
 * @import { Shot } from "../rules/view.js"
 *
 * @typedef {object} Odds
 * @property {"exact" | "sampled" | "none"} odds
 * @property {number} chance
 * @property {string} best_square
 * @property {number} best_chance
 * @property {number[]} heat
 *
 * @typedef {Shot & Odds} Judged
 *
 * @typedef {object} Shooting
 * @property {number} shots
 * @property {number} hits
 * @property {number} expected_hits
 * @property {number} luck
 * @property {number | null} accuracy
 * @property {number[]} costliest
 *
 * @typedef {Shooting & { bots_need: { bot: string, shots: number }[] }} Summary
 *
 * @typedef {{ seats: Summary[], shots: Judged[] }} Report
 */

/**
 * @template [T=Report]
 * @typedef {object} Review
 * @property {"absent" | "queued" | "working" | "done" | "failed"} status
 * @property {number} progress
 * @property {T | null} report
 */

const POLL_MS = 800;
const MAX_FAILURES = 5;

/**
 * Ask for a review, and follow it for as long as it is being made.
 * @template [T=Report]
 * @param {string} path
 * @param {(review: Review<T>) => void} onProgress
 * @returns {Promise<Review<T>>}
 */
export async function followReview(path, onProgress) {
  /** @type {Review<T>} */
  let review = await api("POST", path);
  let failures = 0;
  while (review.status === "queued" || review.status === "working") {
    onProgress(review);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS * 2 ** failures));
    try {
      review = await api("GET", path);
      failures = 0;
    } catch (error) {
      if (++failures === MAX_FAILURES) throw error;
    }
  }
  return review;
}

/**
 * Never rounds a possible shot to 0%, or a doubtful one to 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const { format } = new Intl.NumberFormat(locale(), { style: "percent" });
  if (chance > 0 && chance < 0.005) return `<${format(0.01)}`;
  if (chance < 1 && chance >= 0.995) return `>${format(0.99)}`;
  return format(Math.round(chance * 100) / 100);
}
