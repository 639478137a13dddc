// The visitor's own date, and how they are doing at the daily fleet.

import { find } from "./dom.js";
import { gettext, ngettext } from "./i18n.js";

/** @typedef {{ shots: number, finished: boolean, streak: number }} Progress */

/** Such as "2027-01-31", by this device's clock and time zone. */
export function localDate(daysAgo = 0) {
  const now = new Date();
  const midnight = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
  return new Date(midnight).toISOString().slice(0, 10);
}

/**
 * As it was when the page was made. rooms/daily/progress.py fills `#daily-days`.
 * @type {(date: string) => Progress}
 */
export const progressOn = (date) =>
  JSON.parse(find("#daily-days").textContent ?? "")[date] ?? {
    shots: 0,
    finished: false,
    streak: 0,
  };

/** @param {Pick<Progress, "shots" | "finished">} progress */
export function progressText({ shots, finished }) {
  if (finished) return ngettext("Sunk in %(count)s shot", "Sunk in %(count)s shots", shots);
  if (shots) return ngettext("%(count)s shot so far", "%(count)s shots so far", shots);
  return gettext("Not played yet");
}

/** @param {number} days */
export const streakText = (days) =>
  ngettext("%(count)s day in a row", "%(count)s days in a row", days);
