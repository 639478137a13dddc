// A bot that remembers had its memory fixed in advance, and luck that the host did not pick.

import { gettext, ngettext } from "../../lib/i18n.js";
import { hostSaltText, memoryText } from "../../rules/commitments.js";
import { sha256 } from "../../rules/sha256.js";
import { isLegal } from "../replay.js";
import { finding } from "../report.js";
import { lockedFleetOnce } from "./own-moves.js";

/** @import { Remembered } from "../../rules/view.js" */
/** @import { GameRecord } from "../record.js" */

/**
 * The line that this seat's memory makes, if it has one, of legal fleets.
 * @type {(record: GameRecord, number: number) => string | null}
 */
export function memoryLine({ id, seats, ruleset }, number) {
  const { memory, salt } = seats[number];
  if (!(memory && salt && memory.every(({ fleet }) => isLegal(fleet, ruleset)))) return null;
  return memoryText(id, memory, salt, ruleset);
}

/**
 * This seat's memory, if the seed was made from it.
 * @type {(record: GameRecord, number: number) => Remembered[] | null}
 */
export function committedMemory(record, number) {
  const line = memoryLine(record, number);
  return line && sha256(line) === record.seed ? record.seats[number].memory : null;
}

/** @param {Remembered[] | null} memory */
export function checkMemory(memory) {
  if (!memory) {
    const text = gettext(
      "The bot's memory is not the one that was committed. The site, or whoever passed this record on, has changed it.",
    );
    return finding("memory", "fails", text);
  }
  const text = ngettext(
    "The seed's commitment fixed the bot's memory, which held %(count)s fleet.",
    "The seed's commitment fixed the bot's memory, which held %(count)s fleets.",
    memory.length,
  );
  return finding("memory", "holds", text);
}

/**
 * @param {GameRecord} record
 * @param {import("../receipt.js").Receipt | null} receipt null if the record contradicts it
 * @param {number} player
 */
export function checkLuck(record, receipt, player) {
  const early = receipt?.seats.includes(String(player)) && receipt.early.includes("terms");
  if (early && record.seats[player].salt === sha256(hostSaltText(record.seed ?? ""))) {
    const text = gettext(
      "The bot's memory and seed were fixed before the device sent a ship. But the player gave no salt, so the host alone chose the bot's luck.",
    );
    return finding("luck", "partial", text);
  }
  if (early && receipt && lockedFleetOnce(record, receipt, player)) {
    const text = gettext(
      "The bot's memory and seed were fixed before the device sent a ship. The device then made the salt, so the host could not choose the bot's luck.",
    );
    return finding("luck", "holds", text);
  }
  const text = gettext(
    "No receipt shows both that the bot's memory was fixed before the ships were placed, and that the host had no say in the player's salt.",
  );
  return finding("luck", "partial", text);
}
