// The audit of a finished game. Its Python twin must give the same findings, word for word.

import { BOTS } from "../bots/roster.js";
import { checkBot, checkEnding, checkFleets, checkSeed, checkShots } from "./checks.js";
import { readReceipt, readRecord, UnknownFormat, Unreadable } from "./record.js";
import { finding, refused, report } from "./report.js";
import { checkReceipt } from "./witness.js";

/**
 * Audit any parsed JSON, and the receipt in it if there is one.
 * @param {unknown} data
 */
export function audit(data) {
  try {
    const record = readRecord(data);
    const { receipt, witnessed } = witness(record, data);
    const shots = checkShots(record);
    const findings = [checkFleets(record), checkSeed(record), shots, checkEnding(record)];
    if (record.bot) findings.push(checkBot(record, BOTS.get(record.bot), shots.status === "holds"));
    return report([...findings, ...witnessed], { record, receipt });
  } catch (error) {
    if (error instanceof UnknownFormat) return refused("unknown", error.message);
    if (error instanceof Unreadable) return refused("unreadable", error.message);
    throw error;
  }
}

/**
 * @param {import("./record.js").GameRecord} record
 * @param {unknown} data
 */
function witness(record, data) {
  try {
    const receipt = readReceipt(data);
    return { receipt, witnessed: checkReceipt(record, receipt) };
  } catch (error) {
    if (!(error instanceof UnknownFormat)) throw error;
    return { receipt: null, witnessed: [finding("receipt", "unknown", error.message)] };
  }
}
