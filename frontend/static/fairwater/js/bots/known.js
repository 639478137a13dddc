// What follows at once from an observation.

import { SQUARES } from "../rules/board.js";
import { blockedBy } from "../rules/fleet.js";
import { shipsOf } from "../rules/rulesets.js";

/** @import { Observation } from "../rules/observation.js" */

/** @param {Observation} known */
export const shipsAfloat = ({ sunk, ruleset }) =>
  shipsOf(ruleset).filter((ship) => !sunk.some((wreck) => wreck.ship === ship));

/**
 * The length of the shortest ship afloat that is longer than one square, or else 1.
 * @param {Observation} known
 */
export function latticeSpacing(known) {
  const lengths = shipsAfloat(known).map((ship) => known.ruleset.ships[ship]);
  const long = lengths.filter((length) => length > 1);
  return long.length ? Math.min(...long) : 1;
}

/**
 * The squares where no ship afloat can lie.
 * @param {Observation} known
 */
export const blockedSquares = ({ misses, sunk, ruleset }) =>
  new Set([...misses, ...sunk.flatMap(({ squares }) => blockedBy(squares, ruleset))]);

/** @param {Observation} known */
export function unfiredSquares({ misses, openHits, sunk }) {
  const fired = new Set([...misses, ...openHits, ...sunk.flatMap(({ squares }) => squares)]);
  return SQUARES.filter((square) => !fired.has(square));
}
