// A bot at play on a fleet that is known, with the randomness that it would get in a real game.

import { Battle } from "../rules/battle.js";
import { squareName } from "../rules/board.js";
import { botText } from "../rules/commitments.js";
import { sha256 } from "../rules/sha256.js";

/** @import { Placed } from "../rules/observation.js" */
/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Fleet, Shot } from "../rules/view.js" */
/** @import { Shoot } from "./roster.js" */

/**
 * The bot's shots until the fleet is sunk.
 * @type {(shoot: Shoot, fleet: Fleet, seed: string, ruleset: Ruleset, memory?: Placed[][]) => Promise<Shot[]>}
 */
export async function sink(shoot, fleet, seed, ruleset, memory) {
  let battle = new Battle({ ruleset, first: 0 });
  for (let n = 1; !battle.outcome; n++) {
    const square = squareName(shoot({ ...battle.knownTo(0), memory }, sha256(botText(seed, n))));
    battle = battle.after({ n, seat: 0, square, ...battle.trueAnswer(fleet, 0, square) });
    if (n % 10 === 0) await new Promise((resolve) => setTimeout(resolve)); // lets a slow phone scroll
  }
  return battle.shots;
}
