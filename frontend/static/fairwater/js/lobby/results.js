// What a list says about a result that its player has not seen.

import { gettext } from "../lib/i18n.js";
import { rulesetName } from "../lib/names.js";
import { labelledName } from "../lib/words.js";
import { rulesetOf } from "../rules/rulesets.js";

/** @import { UnseenResult } from "../lib/feed.js" */
/** @import { Row } from "./live-list.js" */

/** @param {UnseenResult} game */
function outcome({ seats, you, invite, winner, lost, end_reason, rematch_offered }) {
  const rival = seats[1 - you];
  if (rival.player || rival.bot) {
    const title = gettext("Against %(name)s", { name: labelledName(rival) });
    if (rematch_offered) return { title, badge: gettext("Wants a rematch") };
    if (winner === you) return { title, badge: gettext("You won") };
    return { title, badge: lost ? gettext("You lost") : gettext("No result") };
  }
  const name = invite && labelledName({ player: invite, bot: null });
  const title = name
    ? gettext("Your challenge to %(name)s", { name })
    : gettext("Nobody took the other seat");
  return { title, badge: end_reason === "declined" ? gettext("Declined") : gettext("Expired") };
}

/** @type {(results: UnseenResult[]) => Row[]} */
export const resultRows = (results) =>
  results.map((game) => ({
    id: game.id,
    detail: game.tournament ? gettext("Tournament") : rulesetName(rulesetOf(game)),
    urgent: true,
    ...outcome(game),
  }));
