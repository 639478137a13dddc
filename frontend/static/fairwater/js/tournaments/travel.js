// Between a tournament's page and its games. Each step replaces the last in the browser's history,
// so Back leaves the tournament instead of being sent forward again.

/** @import { OwnGame } from "../lib/feed.js" */

/** @type {(games: OwnGame[], tournamentId: string) => OwnGame[]} */
export const gamesIn = (games, tournamentId) =>
  games.filter((game) => game.tournament === tournamentId && game.you !== null);

/** @param {string} id */
export const goToGame = (id) => location.replace(`/g/${id}`);

/** @param {string} id */
export const goToTournament = (id) => location.replace(`/t/${id}`);

/**
 * Someone who has stepped out of a game to see the standings is not sent straight back.
 * @param {string} id
 */
export const cameFromGame = (id) => document.referrer.toLowerCase().endsWith(`/g/${id}`);
