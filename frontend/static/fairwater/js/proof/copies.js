// Counts the games among many records. The twin of games/proof/copies.py.

import { gettext } from "../lib/i18n.js";
import { fleetLines, publicLines, signedLines } from "./lines.js";
import { conflict, finding, report, worst } from "./report.js";

/** @import { GameRecord } from "./record.js" */
/** @import { Report } from "./report.js" */

/**
 * Copies of one game count once, as the worst of them. Records that differ count apart, and each
 * gets a finding about the other.
 * @template {{ report: Report }} Checked
 * @param {Checked[]} checked
 * @returns {(Checked & { number: number })[]} with their places in `checked`, from 1
 */
export function withoutCopies(checked) {
  /** @typedef {Checked & { number: number }} Numbered */
  /** @type {Map<string | number, Numbered[][]>} each game's ways of being told, with their copies */
  const games = new Map();
  for (const [index, each] of checked.entries()) {
    const [{ record }, numbered] = [each.report, { ...each, number: index + 1 }];
    const tellings = games.get(record?.id ?? index) ?? [];
    games.set(record?.id ?? index, tellings);
    const like = tellings.find(([first]) => areAlike(first.report.record, record));
    if (like) like.push(numbered);
    else tellings.push([numbered]);
  }
  const kept = [...games.values()].flatMap((tellings) => {
    // A forgery says nothing against the true record.
    const sound = tellings.filter((copies) =>
      copies.some((each) => each.report.status !== "fails"),
    );
    return tellings.map((copies) => {
      const status = worst(copies.map((each) => each.report));
      const shown = copies.find((each) => each.report.status === status) ?? copies[0];
      const other = sound.includes(copies) && sound.find((each) => each !== copies);
      if (!other) return shown;
      const restored = [...copies, ...other].some((each) => each.report.record?.details?.restored);
      return { ...shown, report: disputed(shown.report, other[0].number, restored) };
    });
  });
  return kept.sort((one, other) => one.number - other.number);
}

/**
 * Release 1.0 signed nothing, and its records say less.
 * @type {(one: GameRecord | null, other: GameRecord | null) => boolean}
 */
function areAlike(one, other) {
  if (!(one && other)) return false;
  /** @param {GameRecord} record */
  const told = (record) =>
    one.signature && other.signature
      ? signedLines(record)
      : [...publicLines(record), ...fleetLines(record)];
  return told(one).join("\n") === told(other).join("\n");
}

/** @type {(alone: Report, number: number, restored: boolean) => Report} */
function disputed({ findings, record, receipt }, number, restored) {
  const text = gettext("Record %(number)s tells this same game differently.", { number });
  const found = conflict(finding("copies", "fails", text), restored);
  return report([...findings, found], { record, receipt, trusted: false });
}
