// What a sealed fleet has caught the host at, in words.

import { gettext } from "../../lib/i18n.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Violation } from "../../seat/sealed-fleet.js" */

/** @type {Record<Violation, () => string>} */
const VIOLATIONS = {
  changed: () => gettext("The host has changed a move that was already made."),
  two_squares: () => gettext("The host asked about two squares for one shot."),
  out_of_turn: () => gettext("The host asked about a square out of turn."),
  bad_square: () => gettext("The host asked about a square that cannot be fired at."),
  unsigned_ending: () => gettext("The host asked for your fleet without signing an ending."),
  played_on: () =>
    gettext("The host ended the game to see your fleet, and then played on. This device will not."),
};

const EXPLAINED_BY_RESTORE = ["changed", "two_squares", "played_on"];

/** @type {(view: View, violation?: Violation) => string} Empty if there is none to make. */
export const accusation = ({ restored }, violation) =>
  violation && !(restored && EXPLAINED_BY_RESTORE.includes(violation))
    ? VIOLATIONS[violation]()
    : "";
