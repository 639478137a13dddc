// The live parts of the front page: the visitor's games, who is seeking, and games to watch.

import { find, setText } from "../lib/dom.js";
import { openFeed } from "../lib/feed.js";
import { ngettext } from "../lib/i18n.js";
import { notificationsOn } from "../lib/notifications.js";
import { createCaller } from "../lobby/caller.js";
import { createLiveList } from "../lobby/live-list.js";
import { resultRows } from "../lobby/results.js";
import { ownRows, urgentFirst, watchRows } from "../lobby/rows.js";
import { mountSeeks } from "../lobby/seeks.js";

/** @import { ListedGame, OwnGames } from "../lib/feed.js" */

/** @param {(id: string) => void} onAccept */
export function mountLobby(onAccept) {
  const drawOwn = createLiveList(find("#yours"));
  const drawSeeks = mountSeeks(onAccept);
  const drawPublic = createLiveList(find("#public"));
  const call = createCaller(find("#news"));
  const title = document.title;
  let player = find("#yours").dataset.player;

  /** @param {OwnGames} frame */
  function onOwnGames({ games, results }) {
    // A guest may have been made since the page was served.
    player ||= games[0]?.seats[games[0].you ?? 1].player?.id;
    // A move that is owed may have a clock on it, so it goes before a result.
    const rows = [...ownRows(games), ...resultRows(results)].sort(urgentFirst);
    drawOwn(rows);
    call(rows);
    document.title = rows.some(({ urgent }) => urgent) ? `● ${title}` : title;
  }

  /** @param {{ seeks: ListedGame[], games: ListedGame[] } | null} frame null if not known */
  function onLobby(frame) {
    /** @param {ListedGame} game */
    const isOthers = ({ seats }) => !seats.some((seat) => player && seat.player?.id === player);
    const seeks = frame?.seeks.filter(isOthers) ?? null;
    drawSeeks(seeks);
    drawPublic(frame && watchRows(frame.games.filter(isOthers)));
    const count = seeks?.length ?? 0;
    const badge = find("#seeks-count");
    setText(badge, ngettext("%(count)s is looking", "%(count)s are looking", count));
    badge.hidden = !count;
  }

  const feed = openFeed("lobby/", { games: onOwnGames, lobby: onLobby }, (connection) => {
    const down = connection === "lost" || connection === "refused";
    if (down) onLobby(null);
    find("#offline").hidden = !down;
  });
  // Unseen, and with nothing to watch for, a tab costs the server nothing. It reconnects when shown.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && !notificationsOn()) feed.sleep();
  });
  return feed;
}
