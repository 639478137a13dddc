// The page's own check of a finished day: the hash, every answer, and each bot's score.

import { BOTS } from "../bots/roster.js";
import { sink } from "../bots/sink.js";
import { gettext } from "../lib/i18n.js";
import { Battle } from "../rules/battle.js";
import { dailySeedText, dailyText } from "../rules/commitments.js";
import { fits } from "../rules/fleet.js";
import { CLASSIC, shipsOf } from "../rules/rulesets.js";
import { sha256 } from "../rules/sha256.js";

/**
 * @import { Status } from "../proof/report.js"
 * @import { Fleet, Shot } from "../rules/view.js"
 * @import { Receipt } from "./receipt.js"
 * @import { Day } from "./run.js"
 *
 * @typedef {{ status: Status, text: string }} Finding
 */

/** @param {Shot[]} shots */
const alone = (shots) => new Battle({ ruleset: CLASSIC, first: 0, shots });

/** @type {(date: string, fleet: Fleet, salt: string, receipt: Receipt) => Finding} */
function checkHash(date, fleet, salt, { commitment, fromStart }) {
  if (sha256(dailyText(date, fleet, salt)) !== commitment) {
    const text = gettext("The fleet does not match the hash that this device was shown.");
    return { status: "fails", text };
  }
  return fromStart
    ? { status: "holds", text: gettext("The fleet matches the hash shown before the first shot.") }
    : {
        status: "partial",
        text: gettext("The fleet matches its hash, but this device did not see the run begin."),
      };
}

/** @type {(fleet: Fleet, runs: Shot[][]) => Finding} */
function checkAnswers(fleet, runs) {
  const lie = runs.map((shots) => alone(shots).firstLie(1, fleet)).find(Boolean);
  if (!lie) return { status: "holds", text: gettext("Every answer was true.") };
  const { square } = lie.shot;
  return { status: "fails", text: gettext("The answer at %(square)s was false.", { square }) };
}

/** @type {(par: Record<string, number>, botShots: Map<string, Shot[]>) => Finding} */
function checkBots(par, botShots) {
  for (const [bot, { length: real }] of botShots) {
    if (real === par[bot]) continue;
    const figures = { bot, real, claimed: par[bot] };
    const text = gettext("The score of %(bot)s is %(real)s, not %(claimed)s.", figures);
    return { status: "fails", text };
  }
  const bot = Object.keys(par).find((version) => !botShots.has(version));
  if (bot) {
    const text = gettext("Cannot check the bot: this verifier does not know %(bot)s.", { bot });
    return { status: "unknown", text };
  }
  const text = gettext("This device replayed each bot from its answers alone, to the same score.");
  return { status: "holds", text };
}

/**
 * @param {string} date the page's own, whatever the reply says
 * @param {Day} day
 * @param {Receipt} receipt
 * @returns {Promise<{ findings: Finding[], botShots: Map<string, Shot[]> }>}
 */
export async function checkDay(date, { fleet, salt, par }, receipt) {
  const botShots = new Map();
  if (!(fleet && salt && par && shipsOf(CLASSIC).every((ship) => fleet[ship]) && fits(fleet))) {
    const text = gettext("The site did not reveal a legal fleet.");
    return { findings: [{ status: "fails", text }], botShots };
  }
  const seed = sha256(dailySeedText(date, fleet));
  for (const bot of Object.keys(par)) {
    const shoot = BOTS.get(bot);
    if (shoot) botShots.set(bot, await sink(shoot, fleet, seed, CLASSIC));
  }
  const findings = [
    checkHash(date, fleet, salt, receipt),
    checkAnswers(fleet, receipt.runs),
    checkBots(par, botShots),
  ];
  return { findings, botShots };
}
