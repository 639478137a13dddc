// What the banner says of a tournament's game that has no winner, since it may count all the same.

import { named } from "../game/words.js";
import { gettext } from "../i18n.js";

/** @import { View } from "../rules/view.js" */

/** @type {(view: View) => [headline: string, detail: string]} */
export function unwonTournamentGame(view) {
  const { ending, ended_by: seat, you } = view;
  if (ending === "cancelled") {
    const why = gettext("The organiser or the host stopped it, so it does not count.");
    return [gettext("Game stopped"), why];
  }
  if (ending !== "aborted" || seat === null) {
    return [gettext("Nobody won"), gettext("The tournament counts it as a loss for both sides.")];
  }
  return [
    gettext("Game forfeited"),
    seat === you
      ? gettext("You left or ran out of time. The tournament counts it as your loss.")
      : gettext(
          "%(name)s left or ran out of time. The tournament counts it as their loss.",
          named(view, seat),
        ),
  ];
}
