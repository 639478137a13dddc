// What follows at once from an observation.

import { SQUARES } from "../rules/board.js";
import { LENGTHS, SHIPS } from "../rules/fleet.js";

/** @import { Observation } from "../rules/observation.js" */

/** @param {Observation} known */
export const shipsAfloat = ({ sunk }) =>
  SHIPS.filter((ship) => !sunk.some((wreck) => wreck.ship === ship));

/** @param {Observation} known */
export const shortestAfloat = (known) =>
  Math.min(...shipsAfloat(known).map((ship) => LENGTHS[ship]));

/**
 * The squares where no ship afloat can lie.
 * @param {Observation} known
 */
export const blockedSquares = ({ misses, sunk }) =>
  new Set([...misses, ...sunk.flatMap(({ squares }) => squares)]);

/** @param {Observation} known */
export function unfiredSquares(known) {
  const blocked = blockedSquares(known);
  return SQUARES.filter((square) => !blocked.has(square) && !known.openHits.has(square));
}
