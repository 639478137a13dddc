// The shots kept to the rules, and their answers were true.

import { gettext } from "../../lib/i18n.js";
import { parseSquare } from "../../rules/board.js";
import { shipSquares } from "../../rules/fleet.js";
import { answerOf } from "../lines.js";
import {
  battles,
  firstFalseAnswer,
  firstLie,
  isUnrevealed,
  legalFleet,
  mayWin,
  wasFiredAt,
} from "../replay.js";
import { finding } from "../report.js";
import { faultsAhead } from "./ahead.js";

/** @import { Battle } from "../../rules/battle.js" */
/** @import { Aim, GameRecord, Shot } from "../record.js" */

/** @param {GameRecord} record */
export function checkShots(record) {
  const legal = record.seats.every(
    (seat, number) => isUnrevealed(seat) || legalFleet(record, number),
  );
  if ((wasFiredAt(record, 0) || wasFiredAt(record, 1)) && !legal) {
    return finding(
      "shots",
      "unknown",
      gettext("The answers cannot be checked without legal fleets."),
    );
  }
  for (const [n, fault] of faults(record)) {
    if (fault) return finding("shots", "fails", fault, n);
  }
  const text =
    mayWin(record, 0) && mayWin(record, 1)
      ? gettext("Every shot was in turn, none was repeated, and every answer was true.")
      : gettext(
          "Every shot was in turn, none was repeated, and no open fleet gave a false answer.",
        );
  return finding("shots", "holds", text);
}

/**
 * A player's lie or silence is no fault of the record, if the ending takes account of it.
 * @param {GameRecord} record
 */
export function* checkSealedAnswers(record) {
  for (const [number, name] of record.names.entries()) {
    const lie = firstLie(record, number);
    if (isUnrevealed(record.seats[number]) && wasFiredAt(record, number)) {
      const text = gettext(
        "The sealed fleet of %(name)s was never revealed, so its answers cannot be checked.",
        { name },
      );
      yield finding("answers", "partial", text);
    } else if (lie) {
      const { n, square } = lie.shot;
      const text = gettext(
        'By the record, %(name)s answered "%(told)s" to shot %(n)s at %(square)s, when the truth was "%(owed)s". A seat that lies cannot win. Players do not sign their answers, so this is the site\'s word.',
        { name, n, square, told: answerOf(lie.shot), owed: answerOf(lie.owed) },
      );
      yield finding("answers", "holds", text, n);
    }
  }
}

/** @type {(record: GameRecord) => Iterable<[n: number | null, fault: string | null]>} */
function* faults(record) {
  const { seats, shots, unanswered } = record;
  const byHost = seats.map((seat, number) =>
    seat.sealed ? null : firstFalseAnswer(record, number),
  );
  const steps = battles(record);
  for (const [index, shot] of shots.entries()) {
    const [n, wrong] = [index + 1, byHost[1 - shot.seat]];
    const about = { n, square: shot.square, told: answerOf(shot) };
    yield [n, aimFault(shot, steps[index])];
    if (wrong?.shot === shot) {
      const text = gettext(
        'Shot %(n)s at %(square)s was answered "%(told)s", but the truth is "%(owed)s".',
        { ...about, owed: answerOf(wrong.owed) },
      );
      yield [n, text];
    }
    if (!isPossible(shot, steps[index])) {
      yield [
        n,
        gettext('Shot %(n)s at %(square)s was answered "%(told)s", which is impossible.', about),
      ];
    }
  }
  const [n, last] = [shots.length + 1, steps[shots.length]];
  if (unanswered) yield [n, aimFault(unanswered, last)];
  if (unanswered && !seats[1 - unanswered.seat].sealed) {
    yield [n, gettext("Shot %(n)s has no answer, though the host held that fleet.", { n })];
  }
  for (const seat of [0, 1]) {
    for (const fault of faultsAhead(record, last, seat)) yield [null, fault];
  }
}

/**
 * A shot after the deciding one is left to the check of the ending.
 * @type {(aim: Aim, battle: Battle) => string | null}
 */
function aimFault(aim, battle) {
  const fault = battle.fault(aim);
  const about = { n: battle.shots.length + 1, number: aim.n, square: aim.square };
  if (fault === "misnumbered") return gettext("Shot %(n)s is numbered %(number)s.", about);
  if (fault === "out_of_turn") return gettext("Shot %(n)s was fired out of turn.", about);
  return fault === "repeated" ? gettext("Shot %(n)s repeats %(square)s.", about) : null;
}

/**
 * False if the shooter can see for itself that the answer is false.
 * @type {(shot: Shot, battle: Battle) => boolean}
 */
function isPossible({ seat, square, result, ship, position }, battle) {
  if (result !== "sunk") return !ship && !position;
  const { openHits, sunk, ruleset } = battle.knownTo(seat);
  if (!(ship && position && Object.hasOwn(ruleset.ships, ship))) return false;
  const unhit = shipSquares(ship, position, ruleset)?.filter((each) => !openHits.has(each));
  const afloat = sunk.every((each) => each.ship !== ship);
  return afloat && unhit?.length === 1 && unhit[0] === parseSquare(square);
}
