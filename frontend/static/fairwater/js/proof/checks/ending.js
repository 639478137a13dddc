// The ending and the winner follow from the shots, and from what sealed seats revealed.

import { gettext } from "../../lib/i18n.js";
import { SQUARES } from "../../rules/board.js";
import { CLASSIC, shipsOf } from "../../rules/rulesets.js";
import { firstLie, isWalkover, mayWin, outcomeOfPlay, shooterAfter } from "../battle.js";
import { finding } from "../report.js";

/** @import { GameRecord, Outcome } from "../record.js" */

/** @param {GameRecord} record */
export function checkEnding(record) {
  const [count, forced] = forcedOutcome(record);
  if (forced && (count < record.shots.length || record.unanswered)) {
    const n = count + 1;
    return finding(
      "ending",
      "fails",
      gettext("Shot %(n)s came after the game was decided.", { n }),
      n,
    );
  }
  const fault = playFault(record, forced) ?? revealFault(record) ?? formatFault(record);
  if (fault) return finding("ending", "fails", fault);
  return finding("ending", "holds", gettext("The ending and the winner agree with the shots."));
}

/**
 * The number of the first shot that decides the game, and how, if one does.
 * @type {(record: GameRecord) => [number, Outcome | null]}
 */
function forcedOutcome({ shots, ruleset }) {
  const fired = [0, 0];
  const sunk = [0, 0];
  for (const [index, { seat, result }] of shots.entries()) {
    fired[seat]++;
    if (result === "sunk") sunk[seat]++;
    if (sunk[seat] === shipsOf(ruleset).length)
      return [index + 1, { ending: "sunk", winner: seat }];
    if (fired[seat] === SQUARES.length) return [index + 1, { ending: "cheated", winner: seat }];
  }
  return [0, null];
}

/** @type {(record: GameRecord, forced: Outcome | null) => string | null} */
function playFault(record, forced) {
  const [outcome, count] = [outcomeOfPlay(record), record.shots.length];
  const { ending, winner } = outcome;
  if (forced) return difference(outcome, forced);
  const unfounded = gettext('Nothing in this game leads to the ending "%(ending)s".', { ending });
  if (ending === "aborted" || ending === "cancelled") {
    if (record.decision || (ending === "aborted" && count >= 2)) return unfounded;
    return difference(outcome, { ending, winner: null });
  }
  if (winner === null)
    return gettext('A game that ends as "%(ending)s" must have a winner.', { ending });
  if (ending === "cheated") return firstLie(record, 1 - winner) ? null : unfounded;
  if (ending !== "resigned" && ending !== "timeout") return unfounded;
  if (count < 2 && !isWalkover(record)) return unfounded;
  if (record.seats[1 - winner].bot) return gettext("A bot never resigns or runs out of time.");
  const inTime = ending === "timeout" && !isOnClock(record, 1 - winner);
  if (isWalkover(record)) {
    const seated = record.seats.every((seat) => seat.player);
    return seated && record.ended_by === 1 - winner && !inTime ? null : unfounded;
  }
  const lost = inTime || record.ended_by === winner;
  return lost ? difference(outcome, { ending, winner: 1 - winner }) : null;
}

/**
 * The clock runs for a seat with no fleet yet. Then it runs for the seat that must fire, until that
 * has fired at a sealed fleet.
 * @type {(record: GameRecord, seat: number) => boolean}
 */
function isOnClock(record, seat) {
  const shooter = shooterAfter(record, record.shots.length);
  if (shooter === null) return !record.seats[seat].commitment;
  return (seat === shooter) !== Boolean(record.unanswered);
}

/** @param {GameRecord} record */
function revealFault(record) {
  const { decision, winner, seats, names } = record;
  if (
    winner !== null &&
    (isWalkover(record) ? firstLie(record, winner) : !mayWin(record, winner))
  ) {
    const name = names[winner];
    return gettext("The record makes %(name)s the winner, without a revealed and true fleet.", {
      name,
    });
  }
  if (!decision) return null;
  if (!seats.some((seat) => seat.sealed)) {
    return gettext("The game waited for a sealed fleet, but neither fleet was sealed.");
  }
  return difference(record, afterReveals(record, decision));
}

/** @type {(record: GameRecord, decision: Outcome) => Outcome} */
function afterReveals(record, decision) {
  const favourite = decision.winner;
  if (record.ending === "cancelled" || favourite === null)
    return { ending: "cancelled", winner: null };
  if (mayWin(record, favourite)) return decision;
  const cheated = decision.ending === "cheated" || firstLie(record, favourite);
  return {
    ending: cheated ? "cheated" : "unrevealed",
    winner: mayWin(record, 1 - favourite) ? 1 - favourite : null,
  };
}

/** @param {GameRecord} record */
function formatFault(record) {
  const proved = !record.unanswered && mayWin(record, 0) && mayWin(record, 1);
  if (record.format > 1 || (proved && record.ruleset === CLASSIC)) return null;
  return gettext("The record is marked as format 1, which cannot express this game.");
}

/** @type {(stated: Outcome, owed: Outcome) => string | null} */
function difference(stated, { ending, winner }) {
  if (stated.ending === ending && stated.winner === winner) return null;
  if (winner === null) {
    return gettext('This game should end as "%(ending)s" with no winner, but the record differs.', {
      ending,
    });
  }
  return gettext(
    'This game should end as "%(ending)s", but the record has another ending or winner.',
    { ending },
  );
}
