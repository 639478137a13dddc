// The shapes that the server sends. /api/docs says what each field means.

/**
 * @typedef {string} Ship a key of a rule set's `ships`
 * @typedef {Record<Ship, string>} Fleet
 * @typedef {import("./outcome.js").Ending} Ending
 * @typedef {"resigned" | "timeout" | "no_show" | "left" | "removed" | "banned" | "deleted"
 *   | "declined" | "expired" | "paired_elsewhere" | "moved" | "stopped" | "host" | "restored"} EndReason
 * @typedef {{ ruleset?: string, placement_seconds: number | null, turn_seconds: number | null,
 *   pace?: "live" | "own", claim?: boolean }} Rules
 * @typedef {{ id: string, name: string | null, program?: boolean }} Player
 *
 * @typedef {{ n: number, seat: number, square: string, at?: string | null }} Fired
 * @typedef {{ result: "miss" | "hit" | "sunk", ship?: Ship, position?: string }} Answer
 * @typedef {Fired & Answer} Shot
 *
 * @typedef {{ game: string | null, fleet: Fleet }} Remembered
 *
 * @typedef {object} Seat
 * @property {Player | null} player
 * @property {string | null} bot
 * @property {string | null} commitment
 * @property {Fleet | null} fleet
 * @property {string | null} salt
 * @property {Partial<Fleet>} [draft]
 * @property {Omit<Shot, "n" | "seat">[]} [ahead]
 * @property {string | null} [standby]
 * @property {Remembered[] | null} [memory]
 * @property {boolean} [sealed]
 * @property {"player" | "timer" | "bot" | null} [placed_by]
 * @property {{ before: number, after: number } | null} [rating]
 *
 * @typedef {object} View
 * @property {number} format
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "placing" | "playing" | "finished"} status
 * @property {Rules} rules
 * @property {boolean} public
 * @property {Player | null} [invite]
 * @property {string | null} [tournament]
 * @property {number | null} you
 * @property {[Seat, Seat]} seats
 * @property {string} seed_commitment
 * @property {string | null} seed
 * @property {number | null} first
 * @property {number | null} turn
 * @property {string | null} deadline
 * @property {boolean} [overdue]
 * @property {number | null} [held_for]
 * @property {string} now
 * @property {Shot[]} shots
 * @property {{ what: "answer", n: number, square: string } | { what: "reveal" } | null} awaiting
 * @property {Fired | null} unanswered
 * @property {{ ending: Ending, winner: number } | null} decision
 * @property {number | null} ended_by
 * @property {EndReason | null} [end_reason]
 * @property {boolean} [restored]
 * @property {boolean | null} rated
 * @property {{ key: string, value: string }} [signature]
 * @property {{ key: string, value: string }} [details_signature]
 * @property {number | null} winner
 * @property {Ending | null} ending
 * @property {[boolean, boolean]} rematch_offers
 * @property {string | null} rematch
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {string | null} finished_at
 */

export {};
