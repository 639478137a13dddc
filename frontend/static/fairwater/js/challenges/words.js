// What the banner says of a challenge that nobody has accepted.

import { gettext } from "../lib/i18n.js";
import { labelledName } from "../lib/words.js";

/** @import { View } from "../rules/view.js" */

/** @param {View} view */
const parties = ({ seats, invite }) => ({
  challenger: labelledName(seats[0]),
  invited: labelledName({ player: invite ?? null, bot: null }),
});

/** @param {View} view */
export const challengeHeadline = (view) =>
  view.you === null
    ? gettext("%(challenger)s challenges %(invited)s", parties(view))
    : gettext("Waiting for %(invited)s", parties(view));

/** @type {(view: View) => [headline: string, detail: string]} */
export function challengeEnding(view) {
  const names = parties(view);
  if (view.ended_by === 1) {
    return [gettext("Challenge declined"), gettext("%(invited)s declined it.", names)];
  }
  if (view.ended_by === null) {
    return [gettext("Challenge lapsed"), gettext("%(invited)s did not answer in time.", names)];
  }
  return [
    gettext("Challenge withdrawn"),
    view.you === null
      ? gettext("%(challenger)s took it back.", names)
      : gettext("You took it back."),
  ];
}
