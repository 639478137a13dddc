// Who won a game and why it ended, for a record that the site is known to have given.

import { gettext } from "../lib/i18n.js";
import { IMPOSED } from "./checks/own-moves.js";

/** @import { GameRecord } from "./record.js" */

/** @type {Record<string, (about: { name: string }) => string>} */
const REASONS = {
  resigned: (about) => gettext("The site says that %(name)s resigned.", about),
  timeout: (about) => gettext("The site says that %(name)s ran out of time.", about),
  no_show: (about) => gettext("The site says that %(name)s never came.", about),
  left: (about) => gettext("The site says that %(name)s left the tournament.", about),
  removed: (about) =>
    gettext("The site says that the organiser removed %(name)s from the tournament.", about),
  banned: (about) => gettext("The site says that %(name)s was banned.", about),
  deleted: () => gettext("The site says that a player's account was deleted."),
  declined: () => gettext("The site says that the challenge was declined."),
  expired: () => gettext("The site says that nobody took the seat in time."),
  paired_elsewhere: () => gettext("The site says that the search was withdrawn for another game."),
  moved: () =>
    gettext("The site says that the invitation moved to a game at the players' own pace."),
  stopped: () => gettext("The site says that the tournament was stopped."),
  host: () => gettext("The site says that the host stopped the game."),
};

/** @param {GameRecord} record */
export function result(record) {
  const restored = record.details?.restored;
  const sentences = [
    outcome(record),
    reason(record),
    restored && gettext("The site says that it restored this game from a backup."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {GameRecord} record */
function outcome({ ending, winner, names, seats, details }) {
  const pair = { one: names[0], other: names[1] };
  if (!(seats[1].player || seats[1].bot)) return gettext("Nobody joined %(one)s.", pair);
  if (ending === "aborted")
    return gettext("The game between %(one)s and %(other)s ended before its second shot.", pair);
  if (ending === "cancelled")
    return gettext("The game between %(one)s and %(other)s was called off.", pair);
  if (winner === null)
    return gettext("Neither %(one)s nor %(other)s revealed a true fleet, so nobody won.", pair);
  const people = { winner: names[winner], loser: names[1 - winner] };
  if (ending === "sunk") return gettext("%(winner)s beat %(loser)s by sinking every ship.", people);
  if (ending === "cheated")
    return gettext(
      "%(winner)s beat %(loser)s, who by the site's word gave a false answer.",
      people,
    );
  if (ending === "unrevealed")
    return gettext("%(winner)s beat %(loser)s, who did not reveal their sealed fleet.", people);
  if ([...IMPOSED, "no_show"].includes(details?.end_reason ?? ""))
    return gettext("%(winner)s beat %(loser)s by forfeit.", people);
  return ending === "resigned"
    ? gettext("%(winner)s beat %(loser)s, who resigned.", people)
    : gettext("%(winner)s beat %(loser)s, who ran out of time.", people);
}

/** @param {GameRecord} record */
function reason({ details, ending, ended_by, names }) {
  const why = details?.end_reason ?? "";
  if (why === ending || !Object.hasOwn(REASONS, why)) return null;
  if (why === "no_show" && ended_by === null) return gettext("The site says that neither came.");
  return REASONS[why]({ name: ended_by === null ? gettext("Nobody") : names[ended_by] });
}
