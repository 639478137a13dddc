// The ending and the winner follow from the shots, and from what sealed seats revealed.

import { gettext } from "../../lib/i18n.js";
import { afterReveals, wonBy } from "../../rules/outcome.js";
import { CLASSIC } from "../../rules/rulesets.js";
import { hasOwnPace, runOf } from "../lines.js";
import { battles, firstLie, isUnrevealed, isWalkover, mayWin, outcomeOfPlay } from "../replay.js";
import { finding } from "../report.js";

/** @import { Battle } from "../../rules/battle.js" */
/** @import { Claim, GameRecord } from "../record.js" */

/** @param {GameRecord} record */
export function checkEnding(record) {
  const steps = battles(record);
  const battle = steps.find((each) => each.outcome) ?? steps[record.shots.length];
  if (battle.outcome && (battle !== steps.at(-1) || record.unanswered)) {
    const n = battle.shots.length + 1;
    const text = gettext("Shot %(n)s came after the game was decided.", { n });
    return finding("ending", "fails", text, n);
  }
  const fault = playFault(record, battle) ?? revealFault(record) ?? formatFault(record);
  if (fault) return finding("ending", "fails", fault);
  return finding("ending", "holds", gettext("The ending and the winner agree with the shots."));
}

/** @type {(record: GameRecord, battle: Battle) => string | null} */
function playFault(record, battle) {
  const [outcome, count] = [outcomeOfPlay(record), record.shots.length];
  const { ending, winner } = outcome;
  if (battle.outcome) return difference(outcome, battle.outcome);
  const unfounded = gettext('Nothing in this game leads to the ending "%(ending)s".', { ending });
  if (ending === "aborted" || ending === "cancelled") {
    const fired = runOf(record, 0).length + runOf(record, 1).length;
    if (record.decision || (ending === "aborted" && fired >= 2)) return unfounded;
    return difference(outcome, { ending, winner: null });
  }
  if (winner === null)
    return gettext('A game that ends as "%(ending)s" must have a winner.', { ending });
  if (ending === "cheated") return firstLie(record, 1 - winner) ? null : unfounded;
  if (ending !== "resigned" && ending !== "timeout") return unfounded;
  if (count < 2 && !isWalkover(record)) return unfounded;
  if (record.seats[1 - winner].bot) return gettext("A bot never resigns or runs out of time.");
  const inTime = ending === "timeout" && !isOnClock(record, battle, 1 - winner);
  if (isWalkover(record)) {
    const seated = record.seats.every((seat) => seat.player);
    const blamed = record.ended_by === 1 - winner && !inTime;
    // With one deadline for both, a seat that has not fired is as late as the other.
    const shared = ending === "timeout" && hasOwnPace(record) && battle.first !== null;
    const came = !shared || runOf(record, winner).length;
    return seated && blamed && came ? null : unfounded;
  }
  const lost = inTime || record.ended_by === winner;
  return lost ? difference(outcome, wonBy(1 - winner, ending)) : null;
}

/** @type {(record: GameRecord, battle: Battle, seat: number) => boolean} */
function isOnClock({ seats, unanswered }, { turn }, seat) {
  return turn === null ? !seats[seat].commitment : (seat === turn) !== Boolean(unanswered);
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
  if (record.ending === "cancelled" || decision.winner === null)
    return difference(record, { ending: "cancelled", winner: null });
  const lied = [0, 1].filter((seat) => firstLie(record, seat));
  const unrevealed = [0, 1].filter((seat) => isUnrevealed(seats[seat]));
  const decided = wonBy(decision.winner, decision.ending);
  return difference(record, afterReveals(decided, lied, unrevealed));
}

/** @param {GameRecord} record */
function formatFault(record) {
  const needsTurns = record.seats.some((seat) => seat.sealed || seat.bot);
  if (hasOwnPace(record) && (record.format < 3 || needsTurns)) {
    return gettext("A game at the players' own pace has format 3, no bot and no sealed fleet.");
  }
  const proved = !record.unanswered && mayWin(record, 0) && mayWin(record, 1);
  if (record.format > 1 || (proved && record.ruleset === CLASSIC)) return null;
  return gettext("The record is marked as format 1, which cannot express this game.");
}

/** @type {(stated: Claim, owed: Claim) => string | null} */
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
