// A report in a player's words.

import { botShots } from "./checks.js";

/** @import { Check, Finding, Report, Status } from "./report.js" */

/** @type {Record<Status, string>} */
export const HEADLINES = {
  holds: "Verified fair",
  partial: "Fair, as far as can be checked",
  doubtful: "The record differs from what was sent",
  unknown: "Cannot check this game",
  unreadable: "No finished game to check",
  fails: "This game fails its check",
};

/** @type {Record<Check, string>} */
export const CHECK_NAMES = {
  record: "Record",
  fleets: "Fleets",
  seed: "Seed and coin toss",
  shots: "Shots and answers",
  ending: "Ending",
  bot: "Bot",
  receipt: "Receipt",
};

/**
 * The reader's seat, if the receipt was kept in exactly one.
 * @param {Report} report
 */
function ownSeat({ receipt }) {
  const held = [0, 1].filter((seat) => receipt?.seats.includes(String(seat)));
  return held.length === 1 ? held[0] : null;
}

/**
 * What was proved, or nothing if any check of the record does not hold.
 * @param {Report} report
 */
export function summary(report) {
  const { record, receipt, status } = report;
  if (!record || status === "fails" || status === "unknown") return "";
  if (!record.shots.length) return "No shot was fired. All that was sealed matches its commitment.";
  const you = ownSeat(report);
  const watched = you !== null && receipt?.early.includes(`seat ${1 - you}'s commitment`);
  const count = botShots(record).length;
  const replayed = count === 1 ? "one shot replays" : `${count} shots replay`;
  const fleet = you === null ? "the player's fleet" : "your fleet";
  return [
    watched ? "Their ships never moved." : "Both fleets match their commitments.",
    "Every answer was true.",
    count ? `The bot's ${replayed} without ${fleet}.` : "",
    record.ending === "cancelled" ? "The host stopped the game." : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * A finding's text, addressed to the player whose receipt it is.
 * @type {(finding: Finding, report: Report, names: string[]) => string}
 */
export function addressed({ text }, report, names) {
  const you = ownSeat(report);
  /** @type {(whole: string, seat: string) => string} */
  const owner = (whole, seat) => {
    if (report.record?.seats[Number(seat)].bot) return "the bot's";
    if (you === null) return names.length ? `${names[Number(seat)]}'s` : whole;
    return Number(seat) === you ? "your" : "your opponent's";
  };
  const personal = text
    .replace(/the device/gi, "your device")
    .replace(/seat ([01])'s(?! holder)/gi, owner);
  return personal[0].toUpperCase() + personal.slice(1);
}
