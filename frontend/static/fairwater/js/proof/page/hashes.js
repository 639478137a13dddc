// Every line that a game hashed, as a command that anyone can run for themselves.

import { find, html } from "../../dom.js";
import { fleetText, seedText, tossText } from "../../rules/commitments.js";
import { sha256 } from "../../rules/sha256.js";
import { coinToss, hasLegalFleet } from "../checks.js";
import { seal } from "../verdict.js";

/** @import { GameRecord } from "../record.js" */

/**
 * A bot's version may hold any sign, and the reader is invited to paste this into a shell.
 * @param {string} line
 */
export const hashCommand = (line) => `printf %s '${line.replaceAll("'", "'\\''")}' | sha256sum`;

/** @type {(title: string, line: string, holds: boolean, meaning: string) => HTMLElement} */
const entry = (title, line, holds, meaning) =>
  html(
    "li",
    {},
    html("h3", {}, seal(holds ? "holds" : "fails"), title),
    html("pre", { class: "command" }, hashCommand(line)),
    html("p", { class: "small" }, html("code", { class: "digest" }, sha256(line)), meaning),
  );

/** @type {(title: string, line: string, commitment: string | null) => HTMLElement} */
function committed(title, line, commitment) {
  const holds = sha256(line) === commitment;
  const meaning = holds
    ? "That is its commitment."
    : `But its commitment is ${commitment ?? "missing"}.`;
  return entry(title, line, holds, meaning);
}

/** @param {GameRecord} record */
function* entries({ id, seats, bot, seed, seed_commitment, first }) {
  for (const [number, seat] of seats.entries()) {
    if (!(seat.fleet && seat.salt && hasLegalFleet(seat))) continue;
    const title = `Seat ${number}'s fleet${seat.bot ? " (the bot)" : ""}`;
    yield committed(title, fleetText(id, number, seat.fleet, seat.salt), seat.commitment);
  }
  if (!seed) return;
  yield committed("The seed", seedText(id, bot, seed), seed_commitment);
  const [zero, one] = seats.map((seat) => seat.commitment);
  if (!(zero && one)) return;
  const line = tossText(seed, zero, one);
  const tossed = coinToss(seed, zero, one);
  const meaning = `Its last digit is ${tossed ? "odd" : "even"}, so seat ${tossed} fires first.`;
  yield entry("The coin toss", line, tossed === first, meaning);
}

/** @type {(section: HTMLElement, record: GameRecord | null) => void} */
export function showHashes(section, record) {
  const items = record ? [...entries(record)] : [];
  section.hidden = !items.length;
  find("ul", section).replaceChildren(...items);
}
