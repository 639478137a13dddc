// Between a tournament's page and its games. Each step replaces the last in the browser's history,
// so Back leaves the tournament instead of being sent forward again.

import { gettext } from "../lib/i18n.js";
import { notify } from "../lib/notifications.js";

/** @import { OwnGame } from "../lib/feed.js" */

const NOTIFY_MS = 1000; // the clock is running, so a slow service worker is not waited for

/** @type {(games: OwnGame[], tournamentId: string) => OwnGame[]} */
export const gamesIn = (games, tournamentId) =>
  games.filter((game) => game.tournament === tournamentId && game.you !== null);

/** @param {string} id */
export async function goToGame(id) {
  const told = notify(id, gettext("Your tournament game has begun"), "");
  await Promise.race([told, new Promise((resolve) => setTimeout(resolve, NOTIFY_MS))]);
  location.replace(`/g/${id}`);
}

/** @param {string} id */
export const goToTournament = (id) => location.replace(`/t/${id}`);

/**
 * Someone who has stepped out of a game to see the standings is not sent straight back.
 * @param {string} id
 */
export const cameFromGame = (id) => document.referrer.toLowerCase().endsWith(`/g/${id}`);
