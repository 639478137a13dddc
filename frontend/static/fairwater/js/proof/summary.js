// A report in a player's words. Each sentence claims what was proved, and no more.

import { gettext, ngettext } from "../lib/i18n.js";
import { botAims } from "./checks/bot.js";
import { resignedElsewhere, sent } from "./checks/own-moves.js";
import { heldSeats } from "./checks/receipt.js";
import { botOf } from "./record.js";
import { firstLie, isUnrevealed, mayWin, wasFiredAt } from "./replay.js";
import { restoreReason } from "./report.js";

/** @import { GameRecord } from "./record.js" */
/** @import { Check, Report, Status } from "./report.js" */

/**
 * @typedef {Report & { record: GameRecord }} Audited
 * @typedef {{ status: Status, title: string, text: string }} Claim
 *
 * @typedef {object} Reader
 * @property {boolean} firsthand whether the receipt is this browser's own
 * @property {boolean} fromSite whether the record came straight from this site
 * @property {import("./lines.js").View | null} [own] if not, this site's own record of that game
 * @property {string[] | null} keys this site's, if the record was held against them
 */

/** @type {(report: Report, check: Check) => Status | undefined} */
const statusOf = ({ findings }, check) => findings.find((each) => each.check === check)?.status;

/**
 * The reader's seat, if this browser played exactly one.
 * @type {(report: Report, reader: Reader) => number | null}
 */
function ownSeat({ receipt }, { firsthand }) {
  const held = receipt && firsthand ? heldSeats(receipt) : [];
  return held.length === 1 ? held[0] : null;
}

/**
 * Whether the host was spared this fleet. The receipt can only take that away.
 * @type {(report: Audited, seat: number) => boolean}
 */
function stayedSealed({ record, receipt }, seat) {
  if (!receipt) return record.seats[seat].sealed;
  const [drafts, fleets, reveals] = ["draft", "fleet", "reveal"].map((subject) =>
    sent(receipt, seat, subject),
  );
  const exposed = drafts.some((draft) => /[A-J]/.test(draft)) || reveals.includes("handover");
  return record.seats[seat].sealed && !exposed && fleets.length <= reveals.length;
}

/**
 * Whether nothing is wrong with the record, except that anybody may have written it.
 * @param {Report} report
 */
export function lacksOnlyAKey({ findings, status }) {
  const faults = findings.filter((each) => each.status === status);
  return status === "unknown" && faults.every(({ check }) => check === "signature");
}

/** @type {(report: Report, reader: Reader) => string} */
export function headline(report, reader) {
  const { record, status } = report;
  if (lacksOnlyAKey(report)) return gettext("Consistent, but not known to come from this site");
  if (status === "unknown") return gettext("Cannot check this game");
  if (!record) return gettext("No finished game to check");
  if (statusOf(report, "statements") === "fails") {
    return reader.keys
      ? gettext("The site signed two different stories")
      : gettext("Two signed statements conflict");
  }
  if (status === "fails") return gettext("This game fails its check");
  if (status === "doubtful") return doubtHeadline({ ...report, record });
  return playHeadline({ ...report, record }, ownSeat(report, reader));
}

/** @param {Audited} report */
function doubtHeadline({ record, receipt, findings }) {
  const doubts = findings.filter(({ status }) => status === "doubtful");
  if (doubts.some(({ text }) => text.endsWith(restoreReason()))) {
    return gettext("The site says that it restored this game");
  }
  const resigned =
    receipt && heldSeats(receipt).some((seat) => resignedElsewhere(record, receipt, seat));
  return resigned && doubts.length === 1
    ? gettext("The resignation did not come from this device")
    : gettext("The record and the receipt differ");
}

/** @type {(report: Audited, you: number | null) => string} */
function playHeadline(report, you) {
  const { record } = report;
  if (!record.shots.length) return gettext("Nothing was wrong before the game stopped");
  if (firstLie(record, 0) || firstLie(record, 1))
    return gettext("The site says that an answer was false");
  if (!mayWin(record, 0) || !mayWin(record, 1)) return gettext("A sealed fleet was never revealed");
  // A memory that was made up once the ships were known would replay just as well.
  if (statusOf(report, "luck") === "partial")
    return gettext("True answers, and the bot's shots replay");
  if (botOf(record)) return gettext("True answers, and the bot did not peek");
  const sealed = [0, 1].filter((seat) => stayedSealed(report, seat));
  if (sealed.length === 2) return gettext("True answers, and both fleets were sealed");
  if (!sealed.length) return gettext("True answers, but the host held both fleets");
  if (you === null) return gettext("True answers, but the host held one fleet");
  return sealed[0] === you
    ? gettext("True answers, and your fleet was sealed")
    : gettext("True answers, but the host held your fleet");
}

/**
 * The three things that a player wants to know, for a record that fails no check.
 * @type {(report: Audited, reader: Reader) => Claim[]}
 */
export function claims(report, reader) {
  const you = ownSeat(report, reader);
  /** @type {(title: string, claim: [Status, string]) => Claim} */
  const titled = (title, [status, text]) => ({ title, status, text });
  const signed = titled(gettext("Signature"), signature(report));
  if (!report.record.shots.length) return [signed];
  return [
    titled(gettext("Secrecy"), secrecy(report, you)),
    titled(gettext("Answers"), answers(report, you)),
    signed,
  ];
}

/** @type {(report: Audited, you: number | null) => [Status, string]} */
function secrecy(report, you) {
  const { record, receipt } = report;
  const open = [0, 1].filter((seat) => !record.seats[seat].bot && !stayedSealed(report, seat));
  if (botOf(record) && open.length) return ["holds", botReplay(record, you)];
  if (open.length === 2) {
    return [
      "partial",
      gettext(
        "The host held both fleets, so it could have told either player where the other's ships were. No check can rule that out.",
      ),
    ];
  }
  if (you === null || !receipt) {
    if (!open.length)
      return [
        "holds",
        gettext(
          "By the record, no player's fleet was given to the host before the game was decided.",
        ),
      ];
    const [name, other] = [record.names[open[0]], record.names[1 - open[0]]];
    return [
      "partial",
      gettext(
        "The host held the fleet of %(name)s, so it could have told %(other)s where those ships were. By the record, the other fleet was sealed.",
        { name, other },
      ),
    ];
  }
  if (open.includes(you)) {
    const name = record.names[1 - you];
    const text = sent(receipt, you, "reveal").includes("handover")
      ? gettext(
          "You handed your fleet to the host during the game. From then on it could have told %(name)s where your ships were.",
          { name },
        )
      : gettext(
          "The host was given your ships, so it could have told %(name)s where they were. No check can rule that out.",
          { name },
        );
    return ["partial", text];
  }
  const yours = sent(receipt, you, "seal").length
    ? gettext(
        "Your fleet was sealed. This device did not show it to the host before the game was decided.",
      )
    : gettext("By the record your fleet was sealed, on another device.");
  const theirs = open.map((seat) =>
    gettext("The host did hold the fleet of %(name)s.", { name: record.names[seat] }),
  );
  return ["holds", [yours, ...theirs].join(" ")];
}

/** @type {(record: GameRecord, you: number | null) => string} */
function botReplay(record, you) {
  const count = botAims(record).length;
  return you === null
    ? ngettext(
        "The host held the player's fleet, but the bot's %(count)s shot replays without it.",
        "The host held the player's fleet, but the bot's %(count)s shots replay without it.",
        count,
      )
    : ngettext(
        "The host held your fleet, but the bot's %(count)s shot replays without it.",
        "The host held your fleet, but the bot's %(count)s shots replay without it.",
        count,
      );
}

/** @type {(report: Audited, you: number | null) => [Status, string]} */
function answers({ record, receipt, findings }, you) {
  const sealed = findings.filter(({ check }) => check === "answers").map(({ text }) => text);
  if (sealed.length) {
    return [firstLie(record, 0) || firstLie(record, 1) ? "doubtful" : "partial", sealed.join(" ")];
  }
  const watched =
    you !== null &&
    receipt?.early.includes(`seat ${1 - you}'s commitment`) &&
    wasFiredAt(record, 1 - you) &&
    !isUnrevealed(record.seats[1 - you]);
  return watched
    ? ["holds", gettext("Their ships never moved. Every answer was true.")]
    : ["holds", gettext("Every answer was true of the fleets that were committed.")];
}

/** @type {(report: Audited) => [Status, string]} */
function signature({ record, findings }) {
  const found = findings.find(({ check }) => check === "signature");
  if (!(found && record.signature)) {
    return ["partial", gettext("The record is not signed.")];
  }
  if (found.status !== "holds") return [found.status, found.text];
  const key = record.signature.key.slice(0, 8);
  return [
    "holds",
    gettext(
      "This site signed the record with its key %(key)s…, so nobody else can alter the game unnoticed.",
      { key },
    ),
  ];
}
