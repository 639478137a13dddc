// Every position of every ship, in one table for each rule set.

import { SQUARES } from "../rules/board.js";
import { haloOf, positionsOf, shipSquares } from "../rules/fleet.js";
import { shipsOf } from "../rules/rulesets.js";
import { blockedSquares, shipsAfloat } from "./known.js";

/** @import { Observation } from "../rules/observation.js" */
/** @import { Ruleset } from "../rules/rulesets.js" */

/** @typedef {{ row: number, ship: string, squares: number[], halo: number[] }} Position */

/** @type {Map<Ruleset, Position[]>} */
const tables = new Map();

/** @param {Ruleset} ruleset */
export function allPositions(ruleset) {
  const table =
    tables.get(ruleset) ??
    shipsOf(ruleset)
      .flatMap((ship) => positionsOf(ship, ruleset).map((position) => ({ ship, position })))
      .map(({ ship, position }, row) => {
        const squares = /** @type {number[]} */ (shipSquares(ship, position, ruleset));
        return { row, ship, squares, halo: haloOf(squares) };
      });
  tables.set(ruleset, table);
  return table;
}

/**
 * The positions that a ship afloat could hold.
 * @param {Observation} known
 */
export function possiblePositions(known) {
  const [afloat, blocked] = [shipsAfloat(known), blockedSquares(known)];
  const isHit = (/** @type {number} */ square) => known.openHits.has(square);
  return allPositions(known.ruleset).filter(
    ({ ship, squares, halo }) =>
      afloat.includes(ship) &&
      !squares.some((square) => blocked.has(square)) &&
      !squares.every(isHit) && // it would have sunk
      (known.ruleset.touching || !halo.some(isHit)),
  );
}

/** @type {(position: Position, known: Observation) => number} */
export const hitsCovered = ({ squares }, { openHits }) =>
  squares.filter((square) => openHits.has(square)).length;

/**
 * For each square, the sum of the weights of the positions that cover it.
 * @param {Position[]} positions
 * @param {(position: Position, index: number) => number} weigh
 */
export function density(positions, weigh) {
  const sums = SQUARES.map(() => 0);
  positions.forEach((position, index) => {
    const weight = weigh(position, index);
    for (const square of position.squares) sums[square] += weight;
  });
  return sums;
}
