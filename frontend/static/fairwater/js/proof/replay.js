// What follows from a record's fleets and shots. The twin of games/proof/replay.py.

import { Battle } from "../rules/battle.js";
import { fits } from "../rules/fleet.js";
import { shipsOf } from "../rules/rulesets.js";
import { runOf } from "./lines.js";

/** @import { Fleet } from "../rules/view.js" */
/** @import { Aim, Claim, GameRecord, Seat } from "./record.js" */

/**
 * The battle before each shot, and after the last, whether or not they kept to the rules.
 * @param {GameRecord} record
 */
export function battles({ ruleset, first, shots }) {
  const steps = [new Battle({ ruleset, first })];
  for (const [index, shot] of shots.entries()) steps.push(steps[index].after(shot));
  return steps;
}

/** @param {Seat} seat */
export const isUnrevealed = ({ sealed, fleet }) => sealed && !fleet;

/**
 * The seat's fleet, unless it is missing or illegal.
 * @type {(record: GameRecord, number: number) => Fleet | null}
 */
export function legalFleet({ seats, ruleset }, number) {
  const { fleet } = seats[number];
  return fleet && isLegal(fleet, ruleset) ? fleet : null;
}

/** @type {(fleet: Fleet, ruleset: GameRecord["ruleset"]) => boolean} */
export function isLegal(fleet, ruleset) {
  const ships = shipsOf(ruleset);
  const whole = Object.keys(fleet).length <= ships.length && ships.every((ship) => fleet[ship]);
  return whole && fits(fleet, ruleset);
}

/** @type {(record: GameRecord, number: number) => ReturnType<Battle["firstLie"]>} */
export function firstFalseAnswer(record, number) {
  const fleet = legalFleet(record, number);
  return fleet && new Battle(record).firstLie(number, fleet);
}

/**
 * Only a sealed seat answers for itself. An open seat's false answer is the host's.
 * @type {typeof firstFalseAnswer}
 */
export const firstLie = (record, number) =>
  record.seats[number].sealed ? firstFalseAnswer(record, number) : null;

/** @type {(record: GameRecord, number: number) => boolean} */
export const mayWin = (record, number) =>
  !isUnrevealed(record.seats[number]) && !firstLie(record, number);

/** @type {(record: GameRecord, number: number) => boolean} */
export const wasFiredAt = (record, number) => runOf(record, 1 - number).length > 0;

/**
 * Every shot, answered or not.
 * @type {(record: GameRecord) => Aim[]}
 */
export const allAims = ({ shots, unanswered }) => (unanswered ? [...shots, unanswered] : shots);

/**
 * How the game ended, before any sealed fleet had its say.
 * @type {(record: GameRecord) => Claim}
 */
export const outcomeOfPlay = ({ decision, ending, winner }) => decision ?? { ending, winner };

/**
 * A forfeit before the second shot. It has a winner only from format 3, and needs no reveal.
 * @param {GameRecord} record
 */
export const isWalkover = ({ format, shots, decision, ending }) =>
  format >= 3 && shots.length < 2 && !decision && (ending === "resigned" || ending === "timeout");
