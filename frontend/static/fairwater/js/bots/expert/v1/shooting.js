// expert/1 has one method made for the classic fleet, and one that suits any other.

import { pickBest } from "../../choice.js";
import * as hard from "../../hard.js";
import * as aim from "./aim.js";
import * as packing from "./packing.js";
import { generalTheories, hasClassicFleet } from "./theories.js";

/** @type {import("../../roster.js").Shoot} */
export function shoot(known, randomness) {
  const found = scores(known, generalTheories(known.ruleset));
  return found ? pickBest(found, known, randomness) : hard.shoot(known, randomness);
}

/**
 * Null if the answers were false.
 * @param {import("../../../rules/observation.js").Observation} known
 * @param {import("./theories.js").Theory[]} theories
 */
export const scores = (known, theories) =>
  (hasClassicFleet(known.ruleset) ? aim : packing).scores(known, theories);
