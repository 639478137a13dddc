// Every line that a game hashed, as a command that anyone can run for themselves.

import { find, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { coinToss } from "../proof/checks/commitments.js";
import { memoryLine } from "../proof/checks/memory.js";
import { statusIcon } from "../proof/icons.js";
import { botOf } from "../proof/record.js";
import { legalFleet } from "../proof/replay.js";
import { fleetText, seedText, tossText } from "../rules/commitments.js";
import { sha256 } from "../rules/sha256.js";

/** @import { GameRecord } from "../proof/record.js" */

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
    html("h3", {}, statusIcon(holds ? "holds" : "fails"), title),
    html("pre", { class: "command" }, hashCommand(line)),
    html("p", { class: "small" }, html("code", { class: "digest" }, sha256(line)), meaning),
  );

/** @type {(title: string, line: string, commitment: string | null) => HTMLElement} */
function committed(title, line, commitment) {
  const holds = sha256(line) === commitment;
  const meaning = holds
    ? gettext("That is its commitment.")
    : gettext("But its commitment is %(commitment)s.", { commitment: commitment ?? "-" });
  return entry(title, line, holds, meaning);
}

/** @param {GameRecord} record */
function* entries(record) {
  const { id, seats, names, seed, seed_commitment, first, ruleset } = record;
  for (const [number, { salt, commitment }] of seats.entries()) {
    const fleet = legalFleet(record, number);
    if (!(fleet && salt)) continue;
    const title = gettext("The fleet of %(name)s, in seat %(number)s", {
      name: names[number],
      number,
    });
    yield committed(title, fleetText(id, number, fleet, salt, ruleset), commitment);
  }
  if (!seed) return;
  const memory = memoryLine(record, 0) ?? memoryLine(record, 1);
  if (memory) {
    const holds = sha256(memory) === seed;
    const meaning = holds
      ? gettext("That is the seed.")
      : gettext("But the seed is %(seed)s.", { seed });
    yield entry(gettext("Memory"), memory, holds, meaning);
  }
  yield committed(gettext("The seed"), seedText(id, botOf(record), seed), seed_commitment);
  const [zero, one] = seats.map((seat) => seat.commitment);
  if (!(zero && one)) return;
  const line = tossText(seed, zero, one);
  const tossed = coinToss(seed, zero, one);
  const meaning = tossed
    ? gettext("Its last digit is odd, so seat 1 fires first.")
    : gettext("Its last digit is even, so seat 0 fires first.");
  yield entry(gettext("The coin toss"), line, tossed === first, meaning);
}

/** @type {(section: HTMLElement, record: GameRecord | null) => void} */
export function showHashes(section, record) {
  const items = record ? [...entries(record)] : [];
  section.hidden = !items.length;
  find("ul", section).replaceChildren(...items);
}
