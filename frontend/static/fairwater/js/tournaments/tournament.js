// A tournament as the server sends it, and what follows from that. /api/docs has the fields.

import { gettext } from "../lib/i18n.js";
import { seatName } from "../lib/words.js";

/** @import { Player, Rules } from "../rules/view.js" */

/**
 * @typedef {object} Standing
 * @property {number | null} rank
 * @property {"bot" | "removed" | "left_early" | "organiser" | null} no_rank
 * @property {Player | null} player
 * @property {string | null} bot
 * @property {number} wins
 * @property {number} losses
 * @property {"active" | "away" | "left" | "removed"} state
 * @property {number[] | null} wins_against
 *
 * @typedef {object} Tournament
 * @property {string} id
 * @property {number} version
 * @property {string} name
 * @property {Player} organiser
 * @property {"round_robin" | "arena"} system
 * @property {"waiting" | "running" | "finished"} status
 * @property {Rules} rules
 * @property {string | null} started_at
 * @property {string | null} ends_at
 * @property {string | null} stopped_at
 * @property {string | null} finished_at
 * @property {Standing[]} standings
 * @property {number} entrant_count `standings` may hold only those that the page shows
 * @property {number} player_count
 * @property {string[]} removed
 * @property {{ id: string, entrants: number[] }[]} games
 * @property {number} games_running
 * @property {number | null} games_to_start
 * @property {number | null} late_battle_seconds
 *
 * @typedef {Standing & { key: string, name: string, own: boolean }} Entrant
 */

const TAG_LENGTH = 4;

/**
 * The standings, ready to show. Namesakes get the start of their ids, which never changes.
 * @type {(tournament: Tournament, playerId: string | null) => Entrant[]}
 */
export function entrantsOf({ standings }, playerId) {
  const folded = standings.map((row) => seatName(row).toLowerCase());
  return standings.map((row, index) => {
    const [name, id] = [seatName(row), row.player?.id];
    const shared = folded.indexOf(folded[index]) !== folded.lastIndexOf(folded[index]);
    const tag = shared && id?.slice(0, TAG_LENGTH);
    return {
      ...row,
      key: id ?? `${row.bot}`,
      name: tag ? gettext("%(name)s #%(tag)s", { name, tag }) : name,
      own: id === playerId,
    };
  });
}

/** @param {Tournament} tournament */
export const isLeague = ({ rules }) => rules.pace === "own";

/** @type {(tournament: Tournament, timeIsUp: boolean) => boolean} */
export const takesEntries = ({ status, system, stopped_at }, timeIsUp) =>
  status === "waiting" || (status === "running" && system === "arena" && !timeIsUp && !stopped_at);

/**
 * Whether games may still be played. One that is stopped waits only for fleets to be revealed.
 * @param {Tournament} tournament
 */
export const goesOn = ({ status, stopped_at }) => status !== "finished" && !stopped_at;
