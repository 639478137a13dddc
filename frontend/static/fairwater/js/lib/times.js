// Lengths of time, in words.

import { gettext, locale, ngettext } from "./i18n.js";

/** @import { Rules } from "../rules/view.js" */

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds % DAY === 0) return ngettext("%(count)s day", "%(count)s days", seconds / DAY);
  if (seconds % HOUR === 0) return ngettext("%(count)s hour", "%(count)s hours", seconds / HOUR);
  if (seconds % MINUTE) return ngettext("%(count)s second", "%(count)s seconds", seconds);
  return ngettext("%(count)s minute", "%(count)s minutes", seconds / MINUTE);
}

/**
 * Such as "Friday 8 January at 14:00", in the device's time zone.
 * @param {string} moment
 */
export const momentText = (moment) =>
  new Date(moment).toLocaleString(locale(), {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {Rules} rules */
export const timersText = ({ placement_seconds: place, turn_seconds: turn }) =>
  [
    place
      ? gettext("Time to place: %(time)s.", { time: duration(place) })
      : gettext("No time limit on placing."),
    turn ? gettext("Time a turn: %(time)s.", { time: duration(turn) }) : gettext("No turn clock."),
  ].join(" ");
