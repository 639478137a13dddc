// The bot fired where its version must, which it works out with no fleet in reach.

import { gettext } from "../../lib/i18n.js";
import { squareName } from "../../rules/board.js";
import { botText } from "../../rules/commitments.js";
import { observe } from "../../rules/observation.js";
import { sha256 } from "../../rules/sha256.js";
import { botOf } from "../record.js";
import { allAims } from "../replay.js";
import { finding } from "../report.js";

/** @import { Shoot } from "../../bots/roster.js" */
/** @import { GameRecord } from "../record.js" */

/**
 * @param {GameRecord} record
 * @param {boolean} shotsHold
 */
export async function checkBot(record, shotsHold) {
  const [bot, { seed }] = [botOf(record) ?? "", record];
  const { BOTS } = await import("../../bots/roster.js"); // a game between people needs none
  const shoot = BOTS.get(bot);
  if (!shoot) {
    const text = gettext("Cannot check the bot: this verifier does not know %(bot)s.", { bot });
    return finding("bot", "unknown", text);
  }
  if (!(seed && shotsHold)) {
    const text = gettext(
      "The bot cannot be replayed without the seed and shots that keep to the rules.",
    );
    return finding("bot", "unknown", text);
  }
  for (const [count, { n, square }] of botAims(record).entries()) {
    const owed = replayShot(record, shoot, seed, count);
    if (owed === square) continue;
    const text = gettext("Shot %(n)s went to %(square)s, but %(bot)s fires at %(owed)s.", {
      n,
      square,
      bot,
      owed,
    });
    return finding("bot", "fails", text, n);
  }
  const text = gettext(
    "Each bot shot is what %(bot)s fires, given only its answers and the seed.",
    { bot },
  );
  return finding("bot", "holds", text);
}

/** @param {GameRecord} record */
export const botAims = (record) => allAims(record).filter(({ seat }) => record.seats[seat].bot);

/**
 * The bot's first shots, with their answers.
 * @param {GameRecord} record
 * @param {number} count
 */
export const botShots = ({ seats, shots }, count) =>
  shots.filter(({ seat }) => seats[seat].bot).slice(0, count);

/**
 * Where the bot fires after `count` shots of its own.
 * @type {(record: GameRecord, shoot: Shoot, seed: string, count: number) => string}
 */
export const replayShot = (record, shoot, seed, count) =>
  squareName(
    shoot(observe(botShots(record, count), record.ruleset), sha256(botText(seed, count + 1))),
  );
