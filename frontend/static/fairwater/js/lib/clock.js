// The server's time. The device's own date is never consulted, since it may be wrong.

import { gettext } from "./i18n.js";

// A little longer than the gap between pings.
const FRESH_MS = 15_000;

/** @typedef {ReturnType<typeof createClock>} Clock */

/** @param {string} start the server's time at present */
export function createClock(start) {
  let told = Date.parse(start);
  let toldAt = performance.now();
  const age = () => performance.now() - toldAt;
  return {
    /** @param {string} now */
    set(now) {
      told = Date.parse(now);
      toldAt = performance.now();
    },
    /** @param {string} moment */
    msUntil: (moment) => Date.parse(moment) - told - age(),
    /** A sleeping device loses count, so nothing irreversible should rest on an old reading. */
    isFresh: () => age() < FRESH_MS,
  };
}

/**
 * Such as "0:09", "3 h 20 min" or "2 d 4 h".
 * @param {number} ms
 */
export function countdownText(ms) {
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  if (days) return gettext("%(days)s d %(hours)s h", { days, hours: hours % 24 });
  if (hours) return gettext("%(hours)s h %(minutes)s min", { hours, minutes: minutes % 60 });
  return `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
}
