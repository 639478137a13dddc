// The fleets and the seed are the ones that were committed.

import { gettext } from "../../lib/i18n.js";
import { fleetText, seedText, tossText } from "../../rules/commitments.js";
import { sha256 } from "../../rules/sha256.js";
import { botOf } from "../record.js";
import { isUnrevealed, legalFleet } from "../replay.js";
import { finding } from "../report.js";

/** @import { GameRecord } from "../record.js" */

/** @param {GameRecord} record */
export function checkFleets(record) {
  const fault = fleetFault(record, 0) ?? fleetFault(record, 1);
  if (fault) return finding("fleets", "fails", fault);
  const text = gettext("Each revealed fleet is legal and hashes to its commitment.");
  return finding("fleets", "holds", text);
}

/** @param {GameRecord} record */
export function checkSeed(record) {
  const fault = seedFault(record);
  if (fault) return finding("seed", "fails", fault);
  const text =
    record.first === null
      ? gettext("The seed hashes to its commitment.")
      : gettext("The seed hashes to its commitment, and the coin toss chose who fired first.");
  return finding("seed", "holds", text);
}

/**
 * The seat that fires first.
 * @type {(seed: string, commitment0: string, commitment1: string) => number}
 */
export const coinToss = (seed, commitment0, commitment1) =>
  Number.parseInt(sha256(tossText(seed, commitment0, commitment1)).slice(-1), 16) % 2;

/** @type {(record: GameRecord, number: number) => string | null} */
function fleetFault(record, number) {
  const [seat, name] = [record.seats[number], record.names[number]];
  if (!(seat.fleet || seat.commitment || seat.bot || seat.sealed || record.shots.length))
    return null;
  if (!(seat.player || seat.bot)) return gettext("The fleet of %(name)s has no owner.", { name });
  if (seat.sealed && (seat.bot || !seat.commitment)) {
    return gettext("The fleet of %(name)s is marked as sealed, but no player sealed it.", { name });
  }
  if (isUnrevealed(seat)) return null;
  if (!(seat.fleet && seat.salt)) {
    return gettext("The fleet of %(name)s was not revealed with its salt.", { name });
  }
  if (!legalFleet(record, number)) {
    return gettext(
      "The fleet of %(name)s is illegal under the game's rules: a ship is missing, extra, off the board or too close to another.",
      { name },
    );
  }
  const hash = sha256(fleetText(record.id, number, seat.fleet, seat.salt, record.ruleset));
  if (hash === seat.commitment) return null;
  return gettext("The fleet of %(name)s does not hash to its commitment.", { name });
}

/** @param {GameRecord} record */
function seedFault(record) {
  const { id, seed, seats, first } = record;
  if (!seed) return gettext("The seed was not revealed.");
  if (sha256(seedText(id, botOf(record), seed)) !== record.seed_commitment) {
    return gettext("The seed and the bot's version do not hash to the seed's commitment.");
  }
  const [zero, one] = seats.map((seat) => seat.commitment);
  if (!(zero && one)) {
    return first === null ? null : gettext("There was a coin toss without two commitments.");
  }
  const tossed = coinToss(seed, zero, one);
  if (tossed === first) return null;
  const name = record.names[tossed];
  return gettext("The coin toss gave %(name)s the first shot, but the record says otherwise.", {
    name,
  });
}
