// A player's games in a league, which are all under way at once.

import { gettext, ngettext } from "../lib/i18n.js";

/** @import { OwnGame } from "../lib/feed.js" */

/** @param {OwnGame} game */
export const needsPlayer = (game) => game.to_place || game.your_turn;

/**
 * Fleets come first, since an opponent cannot begin until theirs is placed.
 * @param {OwnGame[]} games
 */
export const gamesToPlay = (games) => [
  ...games.filter((game) => game.to_place),
  ...games.filter((game) => game.your_turn),
];

/** @param {OwnGame[]} games those that are unfinished */
export function whatIsLeft(games) {
  const count = gamesToPlay(games).length;
  if (count) return ngettext("%(count)s game needs you.", "%(count)s games need you.", count);
  if (games.some(({ status }) => status === "placing")) {
    return gettext("Nothing needs you now. Come back to fire once the others have placed.");
  }
  return games.length
    ? gettext("You have done your part. The rest is up to your opponents.")
    : gettext("You have no games left.");
}
