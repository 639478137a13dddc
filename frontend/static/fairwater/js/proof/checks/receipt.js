// Holds a record against what one device saw and sent, which is only its holder's word.

import { gettext } from "../../lib/i18n.js";
import { fleetLines, line, publicLines, split } from "../lines.js";
import { wasFiredAt } from "../replay.js";
import { conflict, finding } from "../report.js";
import { facts } from "../statements.js";
import { checkOwnMoves } from "./own-moves.js";
import { shotIn } from "./signatures.js";

/** @import { Receipt } from "../receipt.js" */
/** @import { GameRecord } from "../record.js" */
/** @import { Finding, Status } from "../report.js" */

/**
 * @param {GameRecord} record
 * @param {Receipt | null} receipt
 * @param {boolean} firsthand whether this browser kept it, so that the reader need not doubt it
 * @returns {Finding[]}
 */
export function checkReceipt(record, receipt, firsthand) {
  if (!receipt) {
    const text = gettext(
      "There is no receipt, so nothing shows that these are the commitments, moves and answers that the players saw.",
    );
    return [finding("receipt", "partial", text)];
  }
  // A holder may have edited the receipt, so it cannot fail a record that is signed.
  const holderStatus = record.signature && !firsthand ? "doubtful" : "fails";
  const difference = firstDifference(record, receipt, holderStatus);
  if (difference) return [conflict(difference, record.details?.restored)];
  const held = heldSeats(receipt);
  const findings = [
    ...[...gaps(record, receipt, held)].map((text) => finding("receipt", "partial", text)),
    ...held.flatMap((seat) => checkOwnMoves(record, receipt, seat, holderStatus)),
  ];
  if (findings.length) return findings;
  return [
    finding("receipt", "holds", gettext("The record matches all that the device saw and sent.")),
  ];
}

/** @param {Receipt} receipt */
export const heldSeats = ({ seats }) => [0, 1].filter((seat) => seats.includes(String(seat)));

/** @type {(record: GameRecord, receipt: Receipt, status: Status) => Finding | null} */
function firstDifference(record, { saw }, status) {
  const stated = new Map(facts([...publicLines(record), ...fleetLines(record)]));
  for (const seen of saw) {
    const [subject, value] = split(seen);
    if (stated.get(subject) === value) continue;
    const about = { seen, stated: line(subject, stated.get(subject)) };
    const text = stated.has(subject)
      ? gettext(
          'The receipt says that the device saw "%(seen)s", but the record has "%(stated)s". That is the word of the receipt\'s holder, and no signature here proves it.',
          about,
        )
      : gettext(
          'The receipt says that the device saw "%(seen)s", which the record leaves out. That is the word of the receipt\'s holder, and no signature here proves it.',
          about,
        );
    return finding("receipt", status, text, shotIn(subject));
  }
  return null;
}

/** @type {(record: GameRecord, receipt: Receipt, held: number[]) => Iterable<string>} */
function* gaps(record, { early }, held) {
  if (!held.length) {
    yield gettext("The device only watched, so it cannot show that the players chose these moves.");
  }
  if (!early.includes("terms") && held.some((seat) => record.seats[seat].fleet)) {
    yield gettext(
      "The device first saw the game after ships were placed, so it cannot show that the seed and the opponent were fixed before then.",
    );
  }
  for (const [seat, name] of record.names.entries()) {
    if (
      wasFiredAt(record, seat) &&
      !held.includes(seat) &&
      !early.includes(`seat ${seat}'s commitment`)
    ) {
      yield gettext(
        "The device first saw the commitment of %(name)s after that fleet was fired at, so it cannot show that those ships stayed still before then.",
        { name },
      );
    }
  }
}
