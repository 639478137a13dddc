// Holds one seat's moves against what its device sent.
//
// A message can be lost, refused or overtaken by another device, so most differences are doubts.

import { gettext, ngettext } from "../../lib/i18n.js";
import { answerOf, hasOwnPace, positions, runOf, split } from "../lines.js";
import { allAims, firstLie, isUnrevealed, outcomeOfPlay } from "../replay.js";
import { finding } from "../report.js";

/** @import { Receipt } from "../receipt.js" */
/** @import { GameRecord } from "../record.js" */
/** @import { Finding, Status } from "../report.js" */
/** @typedef {(record: GameRecord, receipt: Receipt, seat: number) => Iterable<Finding>} Check */

/** The reasons for which a site resigns a seat. */
export const IMPOSED = ["left", "removed", "banned", "deleted"];

/** @type {(record: GameRecord, receipt: Receipt, seat: number, holderStatus: Status) => Finding[]} */
export function checkOwnMoves(record, receipt, seat, holderStatus) {
  const fault = fleetFault(record, receipt, seat, holderStatus);
  const rest = [hasOwnPace(record) ? run : shots, answers, defeat, reveal].flatMap((check) => [
    ...check(record, receipt, seat),
  ]);
  return fault ? [finding("receipt", ...fault), ...rest] : rest;
}

/**
 * What the device sent for this seat on these subjects, oldest first.
 * @type {(receipt: Receipt, seat: number, ...subjects: string[]) => string[]}
 */
export const sent = (receipt, seat, ...subjects) =>
  receipt.sent
    .map(split)
    .filter(([subject]) => subjects.some((each) => subject === `seat ${seat}'s ${each}`))
    .map(([, value]) => value);

/**
 * Whether the commitment is the device's own, and the host had no other to choose.
 * @type {(record: GameRecord, receipt: Receipt, seat: number) => boolean}
 */
export const lockedFleetOnce = (record, receipt, seat) =>
  !fleetFault(record, receipt, seat, "doubtful");

/** @type {(record: GameRecord, receipt: Receipt, seat: number) => boolean} */
export function resignedElsewhere(record, receipt, seat) {
  const { ending, winner } = outcomeOfPlay(record);
  return ending === "resigned" && winner === 1 - seat && !sent(receipt, seat, "resignation").length;
}

/**
 * @param {GameRecord} record
 * @param {Receipt} receipt
 * @param {number} number
 * @param {Status} holderStatus
 * @returns {[Status, string] | null}
 */
function fleetFault(record, receipt, number, holderStatus) {
  const [seat, name] = [record.seats[number], record.names[number]];
  const [seals, fleets] = [sent(receipt, number, "seal"), sent(receipt, number, "fleet")];
  const ships = positions(seat.fleet ?? {}, record.ruleset);
  const revealed = `${ships} ${seat.salt}`;
  if (!(isUnrevealed(seat) || (seat.fleet && seat.salt))) return null;
  if (seals.some((each) => each === seat.commitment) || fleets.includes(revealed)) {
    const others = [...seals, ...fleets].some(
      (each) => each !== seat.commitment && each !== revealed,
    );
    if (!others || (isUnrevealed(seat) && seals.length === 1)) return null;
    const text = gettext(
      "The device confirmed the fleet of %(name)s in more than one way, so it cannot show that the host did not pick the one that suited it.",
      { name },
    );
    return ["partial", text];
  }
  if (isUnrevealed(seat)) {
    return [
      "partial",
      gettext("The device did not seal the fleet of %(name)s. Another may have.", { name }),
    ];
  }
  if (fleets.some((each) => each.endsWith(` ${seat.salt}`))) {
    const text = gettext(
      "The receipt says that the device sent other ships with the salt of %(name)s. That is the word of the receipt's holder, and no signature here proves it.",
      { name },
    );
    return [holderStatus, text];
  }
  const last = sent(receipt, number, "draft", "fleet").at(-1)?.split(" ")[0].split(",") ?? [];
  if (ships.split(",").some((kept, ship) => !["-", kept].includes(last[ship] ?? "-"))) {
    const text = gettext(
      "The ships of %(name)s are not where the device last put them. That message may have come too late, the timer may have needed the room, or another device may have placed them. Otherwise the host moved them.",
      { name },
    );
    return ["doubtful", text];
  }
  const text =
    seat.placed_by === "timer"
      ? gettext(
          "Placement time ran out, so the host finished the fleet of %(name)s. It kept any ships that it had been sent. Nothing can show that the rest, or the toss, were random.",
          { name },
        )
      : gettext(
          "The fleet of %(name)s was locked by the timer or on another device. Any ships that the device sent were kept, but it cannot show that the rest, or the toss, were fair.",
          { name },
        );
  return ["partial", text];
}

/** @type {Check} */
function* shots(record, receipt, seat) {
  const unsent = [];
  const fired = new Set();
  for (const { n, square } of allAims(record).filter((aim) => aim.seat === seat)) {
    const squares = sent(receipt, seat, `shot ${n}`);
    fired.add(square);
    const dropped = squares.filter((each) => !fired.has(each));
    if (!squares.length) {
      unsent.push(n);
    } else if (!squares.includes(square)) {
      const about = { n, square, sent: squares[squares.length - 1] };
      const text = gettext(
        "Shot %(n)s is recorded at %(square)s, but the device sent %(sent)s. Unless another device fired it, the host changed it.",
        about,
      );
      yield finding("receipt", "doubtful", text, n);
    } else if (dropped.length) {
      const text = gettext(
        "The device also sent %(sent)s as shot %(n)s. It cannot show whether that was lost on the way or turned down by the host.",
        { n, sent: dropped[0] },
      );
      yield finding("receipt", "partial", text, n);
    }
  }
  if (!unsent.length) return;
  const text = ngettext(
    "The device did not send %(count)s shot, number %(n)s. Unless another device did, the host did.",
    "The device did not send %(count)s shots, starting with number %(n)s. Unless another device did, the host did.",
    unsent.length,
    { n: unsent[0] },
  );
  yield finding("receipt", "partial", text, unsent[0]);
}

/**
 * At their own pace a shot is sent with no number. The site's signatures fix the order.
 * @type {Check}
 */
function* run(record, receipt, seat) {
  const [squares, fired] = [
    sent(receipt, seat, "shot"),
    runOf(record, seat).map((it) => it.square),
  ];
  const unsent = fired.filter((square) => !squares.includes(square));
  const dropped = squares.filter((square) => !fired.includes(square));
  if (dropped.length) {
    const mattered = unsent.length || (record.ending === "timeout" && record.winner === 1 - seat);
    const text = gettext(
      "The device sent a shot at %(square)s, which the record leaves out. Unless it arrived late or never, the host ignored it.",
      { square: dropped[0] },
    );
    yield finding("receipt", mattered ? "doubtful" : "partial", text);
  }
  if (!unsent.length) return;
  const text = ngettext(
    "The device did not send %(count)s shot, at %(square)s. Unless another device did, the host did.",
    "The device did not send %(count)s shots, starting with %(square)s. Unless another device did, the host did.",
    unsent.length,
    { square: unsent[0] },
  );
  yield finding("receipt", "partial", text);
}

/**
 * A host could make a player look like a liar by changing an answer.
 * @type {Check}
 */
function* answers(record, receipt, seat) {
  const lie = firstLie(record, seat);
  for (const shot of record.shots.filter((each) => each.seat !== seat)) {
    const [{ n, square }, told] = [shot, answerOf(shot)];
    const given = sent(receipt, seat, `answer ${n}`);
    if (!(given.length || lie?.shot === shot) || given.includes(`${square} ${told}`)) continue;
    const text = gettext(
      'Shot %(n)s at %(square)s is recorded as "%(told)s", an answer that the device did not send. Unless another device sent it, the host made it up.',
      { n, square, told },
    );
    yield finding("receipt", "doubtful", text, n);
    return;
  }
}

/** @type {Check} */
function* defeat(record, receipt, seat) {
  const { ending, winner } = outcomeOfPlay(record);
  const [n, name] = [record.shots.length + 1, record.names[seat]];
  if (resignedElsewhere(record, receipt, seat)) {
    yield finding("receipt", ...unsentResignation(record.details?.end_reason ?? "", name));
  }
  if (ending !== "timeout" || winner !== 1 - seat) return;
  if (sent(receipt, seat, `shot ${n}`, `answer ${n}`).length) {
    const text = gettext(
      "The device sent its move for shot %(n)s, but the record says that time ran out. Unless it arrived late or never, the host ignored it.",
      { n },
    );
    yield finding("receipt", "doubtful", text, n);
  } else {
    const text = gettext(
      "Nothing can show that %(name)s ran out of time: clocks are taken on trust.",
      { name },
    );
    yield finding("receipt", "partial", text);
  }
}

/** @type {(reason: string, name: string) => [Status, string]} */
function unsentResignation(reason, name) {
  if (IMPOSED.includes(reason)) {
    const text = gettext(
      "The site ended the game for %(name)s. Nothing here can check the reason that it gives.",
      { name },
    );
    return ["partial", text];
  }
  const text =
    reason === "resigned"
      ? gettext(
          "The record has %(name)s resigning, but not from this device. Unless another device did, the host made it up.",
          { name },
        )
      : gettext(
          "The record has %(name)s resigning, but not from this device. The site resigns for a player who is banned or deletes their account, and another device can resign too. If none of those happened, the host made it up.",
          { name },
        );
  return ["doubtful", text];
}

/** @type {Check} */
function* reveal({ decision, winner, seats, names }, receipt, seat) {
  const mattered = decision && (decision.winner === seat || winner === null);
  if (!(mattered && isUnrevealed(seats[seat]) && sent(receipt, seat, "reveal").length)) return;
  const text = gettext(
    "The device revealed the fleet of %(name)s, but the record says that it never did. Unless that arrived late or never, the host ignored it.",
    { name: names[seat] },
  );
  yield finding("receipt", "doubtful", text);
}
