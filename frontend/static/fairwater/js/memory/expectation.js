// What Expert made of a player's earlier fleets, and what that was worth against the next one.

import { chances, POSITIONS } from "../bots/expert/v1/belief.js";
import * as packing from "../bots/expert/v1/packing.js";
import { CERTAIN, hasClassicFleet } from "../bots/expert/v1/theories.js";
import { learnt } from "../bots/expert/v2/learning.js";
import { shoot } from "../bots/expert/v2/shooting.js";
import { density } from "../bots/positions.js";
import { sink } from "../bots/sink.js";
import { observe } from "../rules/observation.js";

/** @import { Placed } from "../rules/observation.js" */
/** @import { Ruleset } from "../rules/rulesets.js" */

const PLAYS = 6; // one play says more about luck than about the memory

/**
 * Before its first shot: each square's chance of holding a ship, and the likeliest habit.
 * @type {(memory: Placed[][], ruleset: Ruleset) => { heat: number[], habit: string }}
 */
export function expectation(memory, ruleset) {
  const [theories, known] = [learnt(memory, ruleset), observe([], ruleset)];
  const belief = hasClassicFleet(ruleset) && chances(known, theories);
  const ships = belief
    ? density(POSITIONS, ({ row }) => belief[row])
    : packing.scores(known, theories);
  /** @type {Record<string, number>} */
  const priors = {};
  for (const { habit, prior } of theories) priors[habit] = (priors[habit] ?? 0) + Number(prior);
  return {
    // Expert lets ships overlap, so a square can add up to more than certain.
    heat: ships.map((each) => Math.min(each / Number(CERTAIN), 1)),
    habit: Object.keys(priors).reduce((one, other) => (priors[other] > priors[one] ? other : one)),
  };
}

/**
 * @param {import("../rules/view.js").Fleet} fleet
 * @param {string} seed
 * @param {Ruleset} ruleset
 * @param {Placed[][]} memory
 */
export async function meanShots(fleet, seed, ruleset, memory) {
  let shots = 0;
  for (let play = 0; play < PLAYS; play++) {
    shots += (await sink(shoot, fleet, `${seed} ${play}`, ruleset, memory)).length;
  }
  return Math.round(shots / PLAYS);
}
