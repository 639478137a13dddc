// What an audit says.

import { gettext } from "../lib/i18n.js";

/** From best to worst. docs/fairness.md says what each means. */
const STATUSES = /** @type {const} */ ([
  "holds",
  "partial",
  "doubtful",
  "unknown",
  "unreadable",
  "fails",
]);

/**
 * @typedef {"record" | "fleets" | "seed" | "shots" | "answers" | "ending" | "memory" | "bot"
 *   | "luck" | "signature" | "details" | "site" | "statements" | "receipt" | "copies"} Check
 * @typedef {typeof STATUSES[number]} Status
 * @typedef {{ check: Check, status: Status, text: string, shot: number | null }} Finding
 *
 * @typedef {object} Report
 * @property {Status} status the worst of the findings
 * @property {Finding[]} findings
 * @property {boolean} trusted whether the site is known to have given this record
 * @property {import("./record.js").GameRecord | null} record as it was read, if it could be
 * @property {import("./receipt.js").Receipt | null} receipt likewise
 */

/** @type {(check: Check, status: Status, text: string, shot?: number | null) => Finding} */
export const finding = (check, status, text, shot = null) => ({ check, status, text, shot });

/** What a site gives as its reason for a conflict. */
export const restoreReason = () =>
  gettext(
    "The site says that it restored this game from a backup, which undoes whatever it had shown since.",
  );

/**
 * A restore undoes what the site had shown, so after one a conflict proves no ill will.
 * @type {(found: Finding, restored: boolean | undefined) => Finding}
 */
export const conflict = (found, restored) =>
  restored ? { ...found, status: "doubtful", text: `${found.text} ${restoreReason()}` } : found;

/** @type {(one: { status: Status }, other: { status: Status }) => number} */
export const worstFirst = (one, other) =>
  STATUSES.indexOf(other.status) - STATUSES.indexOf(one.status);

/** @param {{ status: Status }[]} parts */
export const worst = (parts) =>
  STATUSES[Math.max(...parts.map(({ status }) => STATUSES.indexOf(status)))];

/** @type {(findings: Finding[], read?: Pick<Report, "record" | "receipt" | "trusted">) => Report} */
export const report = (findings, read = { record: null, receipt: null, trusted: false }) => ({
  status: worst(findings),
  findings,
  ...read,
});

/**
 * The report on something that could not be audited at all.
 * @type {(status: Status, text: string) => Report}
 */
export const refused = (status, text) => report([finding("record", status, text)]);
