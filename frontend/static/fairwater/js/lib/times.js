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
 * Such as "Friday 14:30", with the date too unless `now` is less than six days before.
 * @type {(moment: string, now?: string) => string}
 */
export function momentText(moment, now = "") {
  const isSoon = Date.parse(moment) - Date.parse(now) < 6 * DAY * 1000;
  return new Date(moment).toLocaleString(locale(), {
    weekday: "long",
    ...(isSoon ? {} : { day: "numeric", month: "long" }),
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** @param {Rules} rules */
export function timersText({ placement_seconds: place, turn_seconds: turn, pace }) {
  if (pace === "own") {
    return gettext("At your own pace. Time for all shots: %(time)s.", {
      time: duration(turn ?? 0),
    });
  }
  return [
    place
      ? gettext("Time to place: %(time)s.", { time: duration(place) })
      : gettext("No time limit on placing."),
    turn ? gettext("Time a turn: %(time)s.", { time: duration(turn) }) : gettext("No turn clock."),
  ].join(" ");
}
