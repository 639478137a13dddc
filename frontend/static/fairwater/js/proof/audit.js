// The audit of a finished game. Its Python twin must give the same findings, word for word.

import { checkBot } from "./checks/bot.js";
import { checkFleets, checkSeed } from "./checks/commitments.js";
import { checkEnding } from "./checks/ending.js";
import { checkReceipt } from "./checks/receipt.js";
import { checkSealedAnswers, checkShots } from "./checks/shots.js";
import { checkSignature, checkStatements } from "./checks/signatures.js";
import { UnknownFormat, Unreadable } from "./fields.js";
import { botOf, readReceipt, readRecord } from "./record.js";
import { finding, refused, report } from "./report.js";

/** @import { GameRecord } from "./record.js" */

/**
 * @typedef {object} Options
 * @property {string[] | null} [keys] the record must be signed by one of these
 * @property {boolean} [firsthand] whether the receipt is this browser's own
 * @property {(record: GameRecord) => string[]} [naming] what to call the seats
 */

/**
 * Audit any parsed JSON, and the receipt in it if there is one.
 * @param {unknown} data
 * @param {Options} options
 */
export async function audit(data, options = {}) {
  try {
    const record = readRecord(data);
    if (options.naming) record.names = options.naming(record);
    const [receipt, fromReceipt] = await auditReceipt(record, data, options);
    const shots = checkShots(record);
    const findings = [checkFleets(record), checkSeed(record), shots];
    if (shots.status === "holds") findings.push(...checkSealedAnswers(record));
    findings.push(checkEnding(record));
    if (botOf(record)) findings.push(await checkBot(record, shots.status === "holds"));
    findings.push(...(await checkSignature(record, options.keys ?? null)), ...fromReceipt);
    return report(findings, { record, receipt });
  } catch (error) {
    if (error instanceof UnknownFormat) return refused("unknown", error.message);
    if (error instanceof Unreadable) return refused("unreadable", error.message);
    throw error;
  }
}

/**
 * @param {GameRecord} record
 * @param {unknown} data
 * @param {Options} options
 * @returns {Promise<[import("./receipt.js").Receipt | null, import("./report.js").Finding[]]>}
 */
async function auditReceipt(record, data, { keys = null, firsthand = false }) {
  try {
    const receipt = readReceipt(data);
    const signed = receipt ? await checkStatements(record, receipt, keys) : [];
    // The holder's word has nothing to add to the site's own.
    if (signed.some(({ status }) => status === "fails")) return [receipt, signed];
    return [receipt, [...signed, ...checkReceipt(record, receipt, firsthand)]];
  } catch (error) {
    if (!(error instanceof UnknownFormat)) throw error;
    return [null, [finding("receipt", "unknown", error.message)]];
  }
}
