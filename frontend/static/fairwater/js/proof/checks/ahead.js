// The shots that a game at the players' own pace left ahead were legal, and answered truly.

import { gettext } from "../../lib/i18n.js";
import { answerOf, hasOwnPace } from "../lines.js";
import { legalFleet } from "../replay.js";

/** @import { Battle } from "../../rules/battle.js" */
/** @import { GameRecord } from "../record.js" */

/**
 * `last` is the battle after the record's `shots`.
 * @type {(record: GameRecord, last: Battle, seat: number) => Iterable<string>}
 */
export function* faultsAhead(record, last, seat) {
  const hasBegun = hasOwnPace(record) && last.first !== null;
  const mayWait = hasBegun && (last.outcome || last.shooter !== seat);
  const fleet = legalFleet(record, 1 - seat) ?? {};
  const ships = Object.keys(fleet).length;
  let battle = last;
  for (const shot of record.seats[seat].ahead) {
    const [{ square }, earlier] = [shot, battle.shotsBy(seat)];
    const about = { name: record.names[seat], square, told: answerOf(shot) };
    if (!(mayWait && ships)) {
      yield gettext("The shot ahead by %(name)s at %(square)s had no turn to wait for.", about);
    }
    const sunk = earlier.filter(({ result }) => result === "sunk").length;
    if (earlier.some((each) => each.square === square) || sunk >= ships) {
      yield gettext(
        "The shot ahead by %(name)s at %(square)s repeats a square, or comes after the last ship sank.",
        about,
      );
    }
    const owed = battle.trueAnswer(fleet, seat, square);
    if (answerOf(owed) !== about.told) {
      yield gettext(
        'The shot ahead by %(name)s at %(square)s was answered "%(told)s", but the truth is "%(owed)s".',
        { ...about, owed: answerOf(owed) },
      );
    }
    battle = battle.after({ n: 0, seat, square, ...owed });
  }
}
