// A feed sends whole lists, again whenever they change, so a reconnection needs no catching up.

import { openSocket } from "./socket.js";

/** @import { Connection } from "./socket.js" */
/** @import { Seat, View } from "../rules/view.js" */

/**
 * @typedef {Pick<View, "id" | "status" | "rules" | "public" | "rated"> & {
 *   invite: Seat["player"], tournament: string | null, seats: Pick<Seat, "player" | "bot">[]
 * }} ListedGame
 * @typedef {ListedGame & Pick<View, "you" | "decision"> & {
 *   your_turn: boolean, to_place: boolean, to_reveal: boolean, deadline: string | null
 * }} OwnGame
 * @typedef {ListedGame & Pick<View, "winner" | "end_reason"> & {
 *   you: number, lost: boolean, rematch_offered: boolean
 * }} UnseenResult
 * @typedef {{ games: OwnGame[], results: UnseenResult[] }} OwnGames
 */

/**
 * Call `reconnect` once a visitor has become a player: a socket keeps the cookie it opened with.
 * @param {string} path under /ws/, such as "lobby/". "me/" is only for a page that has a player.
 * @param {Record<string, (frame: any) => void>} handlers by frame type; other frames are dropped
 * @param {(connection: Connection) => void} [onConnection]
 * @param {{ reloads?: boolean }} [options] as for `openSocket`
 */
export function openFeed(path, handlers, onConnection = () => {}, options = {}) {
  const { send, ...controls } = openSocket(`/ws/${path}`, {
    onFrame: (frame) => handlers[frame.type]?.(frame),
    onConnection,
    probe: "ping",
    ...options,
  });
  return { ...controls, ping: () => send({ type: "ping" }) };
}
