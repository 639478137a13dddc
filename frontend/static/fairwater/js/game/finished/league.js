// Once a game of a league no longer needs its player: the way on to one that does.

import { find, setText } from "../../lib/dom.js";
import { openFeed } from "../../lib/feed.js";
import { gamesToPlay, needsPlayer, whatIsLeft } from "../../tournaments/league.js";
import { gamesIn } from "../../tournaments/travel.js";

/** @import { OwnGame } from "../../lib/feed.js" */

/** @type {(gameId: string, leagueId: string) => void} */
export function offerNextGame(gameId, leagueId) {
  const link = find("#league-next");

  /** @param {{ games: OwnGame[] }} frame */
  function draw({ games }) {
    const left = gamesIn(games, leagueId);
    const [next] = gamesToPlay(left);
    const busyHere = left.some((game) => game.id === gameId && needsPlayer(game));
    find("#league").hidden = busyHere;
    link.hidden = !next;
    if (next) link.setAttribute("href", `/g/${next.id}`);
    setText(find("#league-note"), busyHere ? "" : whatIsLeft(left));
  }

  openFeed("me/", { games: draw }, (connection) => {
    if (connection !== "live") setText(find("#league-note"), "");
  });
}
