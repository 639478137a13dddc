// A tournament's page. Every part is redrawn from the one state whenever that changes.

import { api } from "../lib/api.js";
import { createClock } from "../lib/clock.js";
import { find, setText } from "../lib/dom.js";
import { openFeed } from "../lib/feed.js";
import { gettext } from "../lib/i18n.js";
import { mountNeedsYou } from "../lobby/needs-you.js";
import { mountCrossTable } from "./cross-table.js";
import { mountEntry } from "./entry.js";
import { mountGames } from "./games.js";
import { mountHeading } from "./heading.js";
import { mountOrganiser } from "./organiser.js";
import { mountOwnGames } from "./own-games.js";
import { mountPodium } from "./podium.js";
import { mountProjector } from "./projector.js";
import { mountStandings, ROWS_AT_FIRST } from "./standings.js";
import { entrantsOf, takesEntries } from "./tournament.js";
import { gamesIn } from "./travel.js";

/** @import { OwnGame } from "../lib/feed.js" */
/** @import { Connection } from "../lib/socket.js" */
/** @import { Tournament } from "./tournament.js" */

/** @typedef {typeof page} Page */

const TICK_MS = 250;

/** @type {{ tournament: Tournament, player: string | null, now: string, max_entrants: number, projector: boolean }} */
const first = JSON.parse(find("#first").textContent ?? "");
const path = `tournaments/${first.tournament.id}/`;

const page = {
  tournament: first.tournament,
  playerId: first.player,
  onProjector: first.projector,
  entrants: entrantsOf(first.tournament, first.player),
  /** @type {OwnGame[] | null} null until the server has said */
  ownGames: null,
  clock: createClock(first.now),
  /** @returns {boolean} */
  timeIsUp: () =>
    page.tournament.ends_at !== null && page.clock.msUntil(page.tournament.ends_at) <= 0,
  /** @returns {boolean} */
  hasRoom: () =>
    takesEntries(page.tournament, page.timeIsUp()) &&
    page.tournament.player_count < first.max_entrants,
  /** @type {(command: string, body?: object) => Promise<void>} */
  send: async (command, body) => show(await api("POST", `${path}${command}/`, body)),
  /** @type {(playerId: string) => void} */
  identify(playerId) {
    page.playerId = playerId;
    feed?.reconnect();
  },
  /**
   * Every row of a large arena comes less often than the first ones.
   * @type {(everyRow: boolean) => void}
   */
  follow(everyRow) {
    if (page.tournament.status === "finished") return;
    feed?.end();
    const rows = everyRow || page.tournament.system !== "arena" ? "" : `?rows=${ROWS_AT_FIRST}`;
    feed = openFeed(path + rows, handlers, showConnection);
  },
};

const organiser = document.querySelector("#organiser") && mountOrganiser(page);
const timedParts = [
  mountHeading(page),
  organiser?.draw,
  document.querySelector("#entry") && mountEntry(page),
];
const drawOwnGames = document.querySelector("#own-games") && mountOwnGames(page);
const parts = [
  drawOwnGames,
  mountPodium(page),
  mountStandings(page, organiser?.remove ?? null),
  mountCrossTable(page),
  mountGames(page),
];
const fit = page.onProjector ? mountProjector() : null;

function tick() {
  for (const draw of timedParts) draw?.();
}

/** @param {Tournament} tournament */
function show(tournament) {
  // A reply and a frame can overtake each other.
  if (tournament.version < page.tournament.version) return;
  page.tournament = tournament;
  page.entrants = entrantsOf(tournament, page.playerId);
  for (const draw of parts) draw?.();
  tick();
  fit?.();
}

/** @param {Connection} connection */
function showConnection(connection) {
  const trouble = {
    connecting: "",
    live: "",
    lost: gettext("Reconnecting… What you see may be out of date."),
    refused: gettext("The server has closed this connection. Reload the page to carry on."),
  };
  setText(find("#connection"), trouble[connection]);
  if (connection === "live") feed?.ping(); // for the server's time
}

/** @type {Parameters<typeof openFeed>[1]} */
const handlers = {
  tournament: ({ tournament }) => show(tournament),
  pong: ({ now }) => page.clock.set(now),
  games(frame) {
    page.ownGames = gamesIn(frame.games, page.tournament.id);
    drawNeedsYou?.(frame);
    drawOwnGames?.();
    tick();
  },
};
const live = first.tournament.status !== "finished";
const drawNeedsYou = live ? mountNeedsYou() : null;
/** @type {ReturnType<typeof openFeed> | undefined} */
let feed;
page.follow(false);
if (live) setInterval(tick, TICK_MS);
show(first.tournament);
