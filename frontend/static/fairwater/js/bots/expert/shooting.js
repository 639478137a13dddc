// expert/1 has one method made for the classic fleet, and one that suits any other.

import { CLASSIC } from "../../rules/rulesets.js";
import { pickBest } from "../choice.js";
import * as hard from "../hard.js";
import * as classic from "./classic/aim.js";
import * as packing from "./packing.js";

/** @param {import("../../rules/rulesets.js").Ruleset} ruleset */
const hasClassicFleet = ({ ships, touching }) =>
  touching && JSON.stringify(ships) === JSON.stringify(CLASSIC.ships);

/** @type {import("../roster.js").Shoot} */
export function shoot(known, randomness) {
  const scores = (hasClassicFleet(known.ruleset) ? classic : packing).scores(known);
  // With no scores, the answers were false.
  return scores ? pickBest(scores, known, randomness) : hard.shoot(known, randomness);
}
