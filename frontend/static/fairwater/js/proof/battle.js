// What follows from a record's fleets and shots.

import { parseSquare } from "../rules/board.js";
import { fits, shipSquares } from "../rules/fleet.js";
import { nextShooter, shipsOf } from "../rules/rulesets.js";
import { answerOf } from "./lines.js";

/** @import { Fleet } from "../rules/view.js" */
/** @import { Aim, GameRecord, Outcome, Seat, Shot } from "./record.js" */
/** @typedef {{ shot: Shot, owed: string }} FalseAnswer */

/** @param {Seat} seat */
export const isUnrevealed = ({ sealed, fleet }) => sealed && !fleet;

/**
 * The seat's fleet, unless it is missing or illegal.
 * @type {(record: GameRecord, number: number) => Fleet | null}
 */
export function legalFleet({ seats, ruleset }, number) {
  const [{ fleet }, ships] = [seats[number], shipsOf(ruleset)];
  if (!fleet || Object.keys(fleet).length > ships.length) return null;
  return ships.every((ship) => fleet[ship]) && fits(fleet, ruleset) ? fleet : null;
}

/**
 * The first shot at this seat that its fleet contradicts, with the answer that was owed.
 * @type {(record: GameRecord, number: number) => FalseAnswer | null}
 */
export function firstFalseAnswer(record, number) {
  const fleet = legalFleet(record, number);
  if (!fleet) return null;
  const ships = Object.entries(fleet).map(([ship, position]) => ({
    sinking: `sunk ${ship} ${position}`,
    squares: shipSquares(ship, position, record.ruleset) ?? [],
  }));
  const fired = new Set();
  for (const shot of record.shots.filter(({ seat }) => seat !== number)) {
    const square = /** @type {number} */ (parseSquare(shot.square));
    fired.add(square);
    const hit = ships.find(({ squares }) => squares.includes(square));
    const sunk = hit?.squares.every((each) => fired.has(each));
    const owed = hit ? (sunk ? hit.sinking : "hit") : "miss";
    if (answerOf(shot) !== owed) return { shot, owed };
  }
  return null;
}

/**
 * Only a sealed seat answers for itself. An open seat's false answer is the host's.
 * @type {(record: GameRecord, number: number) => FalseAnswer | null}
 */
export const firstLie = (record, number) =>
  record.seats[number].sealed ? firstFalseAnswer(record, number) : null;

/** @type {(record: GameRecord, number: number) => boolean} */
export const mayWin = (record, number) =>
  !isUnrevealed(record.seats[number]) && !firstLie(record, number);

/** @type {(record: GameRecord, number: number) => boolean} */
export const wasFiredAt = ({ shots }, number) => shots.some(({ seat }) => seat !== number);

/**
 * The seat that fires once there have been `count` shots.
 * @type {(record: GameRecord, count: number) => number | null}
 */
export const shooterAfter = ({ first, shots, ruleset }, count) =>
  count ? nextShooter(ruleset, shots[count - 1].seat, shots[count - 1].result) : first;

/**
 * Every shot, answered or not.
 * @type {(record: GameRecord) => Aim[]}
 */
export const allAims = ({ shots, unanswered }) => (unanswered ? [...shots, unanswered] : shots);

/**
 * How the game ended, before any sealed fleet had its say.
 * @type {(record: GameRecord) => Outcome}
 */
export const outcomeOfPlay = ({ decision, ending, winner }) => decision ?? { ending, winner };

/**
 * A forfeit before the second shot. It has a winner only from format 3, and needs no reveal.
 * @param {GameRecord} record
 */
export const isWalkover = ({ format, shots, decision, ending }) =>
  format >= 3 && shots.length < 2 && !decision && (ending === "resigned" || ending === "timeout");
