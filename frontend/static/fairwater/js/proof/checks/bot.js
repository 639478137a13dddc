// The bot fired where its version must, which it works out with no live fleet in reach.

import { gettext } from "../../lib/i18n.js";
import { squareName } from "../../rules/board.js";
import { botText } from "../../rules/commitments.js";
import { fleetsIn, observe } from "../../rules/observation.js";
import { sha256 } from "../../rules/sha256.js";
import { botOf } from "../record.js";
import { allAims } from "../replay.js";
import { finding } from "../report.js";
import { checkLuck, checkMemory, committedMemory } from "./memory.js";

/** @import { Shoot } from "../../bots/roster.js" */
/** @import { GameRecord } from "../record.js" */

/**
 * @param {GameRecord} record
 * @param {import("../receipt.js").Receipt | null} receipt null if the record contradicts it
 * @param {boolean} shotsHold
 */
export async function checkBot(record, receipt, shotsHold) {
  const [bot, number] = [botOf(record) ?? "", botSeat(record)];
  // A game between people needs none.
  const { BOTS, REMEMBERING } = await import("../../bots/roster.js");
  const shoot = BOTS.get(bot);
  if (!shoot) {
    const text = gettext("Cannot check the bot: this verifier does not know %(bot)s.", { bot });
    return [finding("bot", "unknown", text)];
  }
  const remembers = REMEMBERING.has(bot);
  if (!remembers && !record.seats[number].memory) return [replay(record, shoot, shotsHold)];
  const memory = remembers ? committedMemory(record, number) : null;
  if (!memory) return [checkMemory(null)];
  const luck = botAims(record).length ? [checkLuck(record, receipt, 1 - number)] : [];
  return [checkMemory(memory), replay(record, shoot, shotsHold), ...luck];
}

/** @type {(record: GameRecord, shoot: Shoot, shotsHold: boolean) => import("../report.js").Finding} */
function replay(record, shoot, shotsHold) {
  if (!(record.seed && shotsHold)) {
    const text = gettext(
      "The bot cannot be replayed without the seed and shots that keep to the rules.",
    );
    return finding("bot", "unknown", text);
  }
  const [bot, shotAfter] = [botOf(record) ?? "", replayer(record, shoot)];
  for (const [count, { n, square }] of botAims(record).entries()) {
    const owed = shotAfter(count);
    if (owed === square) continue;
    const text = gettext("Shot %(n)s went to %(square)s, but %(bot)s fires at %(owed)s.", {
      n,
      square,
      bot,
      owed,
    });
    return finding("bot", "fails", text, n);
  }
  const text = record.seats[botSeat(record)].memory
    ? gettext("Each bot shot is what %(bot)s fires, given only its answers, memory and luck.", {
        bot,
      })
    : gettext("Each bot shot is what %(bot)s fires, given only its answers and the seed.", { bot });
  return finding("bot", "holds", text);
}

/** @param {GameRecord} record */
export const botSeat = ({ seats }) => (seats[0].bot ? 0 : 1);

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
 * The line whose hash is the randomness of the bot's own shot, counted from 1.
 * @type {(record: GameRecord, shot: number) => string}
 */
export function randomnessLine(record, shot) {
  const { seed, seats } = record;
  const number = botSeat(record);
  return botText(seed ?? "", shot, seats[number].memory && seats[1 - number].commitment);
}

/**
 * Tells where the bot fires after `count` shots of its own.
 * @type {(record: GameRecord, shoot: Shoot) => (count: number) => string}
 */
export function replayer(record, shoot) {
  const memory = fleetsIn(record.seats[botSeat(record)].memory ?? [], record.ruleset);
  return (count) => {
    const known = { ...observe(botShots(record, count), record.ruleset), memory };
    return squareName(shoot(known, sha256(randomnessLine(record, count + 1))));
  };
}
