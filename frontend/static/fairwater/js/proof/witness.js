// Holds a record against what one device saw and sent.
//
// What the server showed can never change, so any difference there fails. What the device sent
// may have been lost, refused or overtaken by another device, so a difference there is a doubt.

import { claims, positions } from "./claims.js";
import { finding } from "./report.js";

/** @import { Receipt } from "./receipt.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Finding } from "./report.js" */
/** @typedef {(record: GameRecord, receipt: Receipt, seat: number) => Iterable<Finding>} Compare */

/** @type {(record: GameRecord, receipt: Receipt | null) => Finding[]} */
export function checkReceipt(record, receipt) {
  if (!receipt) {
    const text =
      "There is no receipt, so nothing shows that these are the commitments, " +
      "moves and answers that the players saw.";
    return [finding("receipt", "partial", text)];
  }
  const changed = contradiction(record, receipt);
  if (changed) return [changed];
  const held = [0, 1].filter((seat) => receipt.seats.includes(String(seat)));
  const findings = [...late(record, receipt, held)];
  for (const seat of held) {
    for (const compare of [ownFleet, ownShots, ownDefeat]) {
      findings.push(...compare(record, receipt, seat));
    }
  }
  if (findings.length) return findings;
  return [finding("receipt", "holds", "The record matches all that the device saw and sent.")];
}

/** @param {string} line */
function split(line) {
  const [subject, ...rest] = line.split(": ");
  return { subject, value: rest.join(": ") };
}

/**
 * What the device sent for this seat on these subjects, oldest first.
 * @type {(receipt: Receipt, seat: number, ...subjects: string[]) => string[]}
 */
const sent = (receipt, seat, ...subjects) =>
  receipt.sent
    .map(split)
    .filter(({ subject }) => subjects.some((each) => subject === `seat ${seat}'s ${each}`))
    .map(({ value }) => value);

/** @type {(record: GameRecord, receipt: Receipt) => Finding | null} */
function contradiction(record, receipt) {
  const stated = new Map(claims(record));
  for (const { subject, value: seen } of receipt.saw.map(split)) {
    if (stated.get(subject) === seen) continue;
    const now = stated.has(subject) ? `"${stated.get(subject)}"` : "none";
    const shot = /^shot ([0-9]{1,3})$/.exec(subject);
    const name = /^(seat|shot)/.test(subject) ? subject : `the ${subject}`;
    const text = `The server changed ${name}: the device saw "${seen}"; the record has ${now}.`;
    return finding("receipt", "fails", text, shot && Number(shot[1]));
  }
  return null;
}

/** @type {(record: GameRecord, receipt: Receipt, held: number[]) => Iterable<Finding>} */
function* late(record, { early }, held) {
  if (!held.length) {
    const text = "The device only watched, so it cannot show that the players chose these moves.";
    yield finding("receipt", "partial", text);
  }
  if (!early.includes("terms") && held.some((seat) => record.seats[seat].fleet)) {
    const text =
      "The device first saw the game after ships were placed, so it cannot show " +
      "that the seed and the opponent were fixed before then.";
    yield finding("receipt", "partial", text);
  }
  for (const seat of [0, 1]) {
    const firedAt = record.shots.some((shot) => shot.seat !== seat);
    if (firedAt && !held.includes(seat) && !early.includes(`seat ${seat}'s commitment`)) {
      const text =
        `The device first saw seat ${seat}'s commitment after that fleet was fired at, ` +
        "so it cannot show that those ships stayed still before then.";
      yield finding("receipt", "partial", text);
    }
  }
}

/** @type {Compare} */
function* ownFleet(record, receipt, seat) {
  const { fleet, salt } = record.seats[seat];
  const confirmed = sent(receipt, seat, "fleet");
  if (!(fleet && salt)) return;
  const own = confirmed.includes(`${positions(fleet)} ${salt}`);
  if (own && confirmed.length === 1) return;
  const last = sent(receipt, seat, "draft", "fleet").at(-1)?.split(" ")[0].split(",") ?? [];
  const kept = positions(fleet).split(",");
  if (own) {
    const text =
      `The device confirmed seat ${seat}'s fleet in more than one way, so it cannot show ` +
      "that the host did not pick the one that suited it.";
    yield finding("receipt", "partial", text);
  } else if (confirmed.some((each) => each.endsWith(` ${salt}`))) {
    const text = `Seat ${seat}'s fleet has the device's salt but not its ships.`;
    yield finding("receipt", "fails", text);
  } else if (kept.some((position, ship) => !["-", position].includes(last[ship] ?? "-"))) {
    const text =
      `Seat ${seat}'s ships are not where the device last put them. Unless that message ` +
      "lost the race with the timer, or another device placed them, the host moved them.";
    yield finding("receipt", "doubtful", text);
  } else {
    const text =
      `Seat ${seat}'s fleet was locked by the timer or on another device. Any ships that the ` +
      "device placed were kept, but it cannot show that the rest, or the toss, were fair.";
    yield finding("receipt", "partial", text);
  }
}

/** @type {Compare} */
function* ownShots(record, receipt, seat) {
  const elsewhere = [];
  const fired = new Set();
  for (const { n, square } of record.shots.filter((shot) => shot.seat === seat)) {
    const squares = sent(receipt, seat, `shot ${n}`);
    fired.add(square);
    const dropped = squares.filter((each) => !fired.has(each));
    if (!squares.length) {
      elsewhere.push(n);
    } else if (!squares.includes(square)) {
      const text =
        `Shot ${n} is recorded at ${square}, but the device sent ${squares.at(-1)}. ` +
        "Unless another device fired it, the host changed it.";
      yield finding("receipt", "doubtful", text, n);
    } else if (dropped.length) {
      const text =
        `The device also sent ${dropped[0]} as shot ${n}. It cannot show whether ` +
        "that was lost on the way or turned down by the host.";
      yield finding("receipt", "partial", text, n);
    }
  }
  if (elsewhere.length) {
    const shots = `${elsewhere.length > 1 ? "shots" : "shot"} ${elsewhere.join(", ")}`;
    const text = `The device did not send ${shots}. Unless another device did, the host did.`;
    yield finding("receipt", "partial", text, elsewhere[0]);
  }
}

/** @type {Compare} */
function* ownDefeat({ winner, ending, shots }, receipt, seat) {
  if (winner !== 1 - seat) return;
  const n = shots.length + 1;
  if (ending === "resigned" && !sent(receipt, seat, "resignation").length) {
    const text =
      `The device did not send seat ${seat}'s resignation. Unless another device did, ` +
      "or the account was banned or deleted, the host made it up.";
    yield finding("receipt", "doubtful", text);
  } else if (ending === "timeout" && sent(receipt, seat, `shot ${n}`).length) {
    const text =
      `The device sent shot ${n}, but the record says that time ran out. ` +
      "Unless it arrived late or never, the host ignored it.";
    yield finding("receipt", "doubtful", text, n);
  } else if (ending === "timeout") {
    const text = `Nothing can show that seat ${seat}'s time ran out: clocks are taken on trust.`;
    yield finding("receipt", "partial", text);
  }
}
