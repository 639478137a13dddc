// The audit of a finished game. Its Python twin must give the same findings, word for word.

import { checkBot } from "./checks/bot.js";
import { checkFleets, checkSeed } from "./checks/commitments.js";
import { checkDetails } from "./checks/details.js";
import { checkEnding } from "./checks/ending.js";
import { checkReceipt } from "./checks/receipt.js";
import { checkSealedAnswers, checkShots } from "./checks/shots.js";
import { checkSignature, checkStatements } from "./checks/signatures.js";
import { checkSiteRecord } from "./checks/site-record.js";
import { readDetails } from "./details.js";
import { UnknownFormat, Unreadable } from "./fields.js";
import { botOf, readReceipt, readRecord } from "./record.js";
import { conflict, finding, refused, report } from "./report.js";

/** @import { View } from "./lines.js" */
/** @import { GameRecord } from "./record.js" */

/**
 * @typedef {object} Options
 * @property {string[] | null} [keys] the record must be signed by one of these
 * @property {boolean} [anyKey] without keys, ask for consistency alone
 * @property {boolean} [fromSite] whether the record came straight from this site
 * @property {View | null} [own] if not, this site's own record of that game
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
    const { signatures, trusted } = await auditSource(record, /** @type {View} */ (data), options);
    if (options.naming) record.names = options.naming(record);
    const [receipt, fromReceipt] = await auditReceipt(record, data, options);
    const shots = checkShots(record);
    const findings = [checkFleets(record), checkSeed(record), shots];
    if (shots.status === "holds") findings.push(...checkSealedAnswers(record));
    findings.push(checkEnding(record));
    if (botOf(record)) {
      const agrees = fromReceipt.every(({ status }) => status === "holds" || status === "partial");
      findings.push(...(await checkBot(record, agrees ? receipt : null, shots.status === "holds")));
    }
    return report([...findings, ...signatures, ...fromReceipt], { record, receipt, trusted });
  } catch (error) {
    if (error instanceof UnknownFormat) return refused("unknown", error.message);
    if (error instanceof Unreadable) return refused("unreadable", error.message);
    throw error;
  }
}

/**
 * Whose record this is. Details that prove to be signed are added to it.
 * @param {GameRecord} record
 * @param {View} view the record as it was written
 * @param {Options} options
 */
async function auditSource(record, view, { keys = null, anyKey = false, fromSite, own = null }) {
  const compared = own && checkSiteRecord(record, own);
  const vouching = fromSite ? view : compared?.status === "holds" ? own : null;
  const [first] = await checkSignature(record, keys, anyKey || Boolean(vouching));
  const second = first?.status === "fails" ? null : await checkDetails(record, view, vouching);
  if (second?.status === "holds" && first.status !== "unknown") record.details = readDetails(view);
  return {
    signatures: [first, second, compared].flatMap((each) => each ?? []),
    trusted: Boolean(vouching) || (!own && first?.status === "holds"),
  };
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
    // The holder's word adds nothing to the site's own.
    if (signed[0]?.status === "fails")
      return [receipt, [conflict(signed[0], record.details?.restored)]];
    return [receipt, [...signed, ...checkReceipt(record, receipt, firsthand)]];
  } catch (error) {
    if (!(error instanceof UnknownFormat)) throw error;
    return [null, [finding("receipt", "unknown", error.message)]];
  }
}
