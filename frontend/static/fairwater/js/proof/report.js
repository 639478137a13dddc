// What an audit says.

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
 * @typedef {"record" | "fleets" | "seed" | "shots" | "answers" | "ending" | "bot" | "signature"
 *   | "statements" | "receipt"} Check
 * @typedef {typeof STATUSES[number]} Status
 * @typedef {{ check: Check, status: Status, text: string, shot: number | null }} Finding
 *
 * @typedef {object} Report
 * @property {Status} status the worst of the findings
 * @property {Finding[]} findings
 * @property {import("./record.js").GameRecord | null} record as it was read, if it could be
 * @property {import("./receipt.js").Receipt | null} receipt likewise
 */

/** @type {(check: Check, status: Status, text: string, shot?: number | null) => Finding} */
export const finding = (check, status, text, shot = null) => ({ check, status, text, shot });

/** @param {{ status: Status }[]} parts */
export const worst = (parts) =>
  STATUSES[Math.max(...parts.map(({ status }) => STATUSES.indexOf(status)))];

/** @type {(findings: Finding[], read?: Pick<Report, "record" | "receipt">) => Report} */
export const report = (findings, read = { record: null, receipt: null }) => ({
  status: worst(findings),
  findings,
  ...read,
});

/**
 * The report on something that could not be audited at all.
 * @type {(status: Status, text: string) => Report}
 */
export const refused = (status, text) => report([finding("record", status, text)]);
