// On the page of a search: the others who are looking, whose rules differ or they would be paired.

import { openFeed } from "../lib/feed.js";
import { mountSeeks, takeSeat } from "./seeks.js";

/** @import { ListedGame } from "../lib/feed.js" */
/** @import { Session } from "../seat/session.js" */

/**
 * @param {Session} session
 * @returns {() => void} stops following the lobby
 */
export function mountOtherSeeks({ state, addNotice }) {
  const { seats } = state.view;
  let leaving = false;

  /** @param {string} other */
  async function accept(other) {
    if (leaving || state.view.status !== "waiting") return;
    leaving = true;
    try {
      // The server ends this search as it gives the seat, and not if it refuses.
      await takeSeat(other);
    } catch (error) {
      leaving = false;
      addNotice(/** @type {Error} */ (error).message);
    }
  }

  const draw = mountSeeks(accept);
  /** @param {ListedGame} seek */
  const isAnothers = (seek) => seek.seats[0].player?.id !== seats[0].player?.id;
  const feed = openFeed(
    "lobby/",
    { lobby: ({ seeks }) => draw(seeks.filter(isAnothers)) },
    (connection) => connection === "live" || draw(null),
  );
  return feed.end;
}
