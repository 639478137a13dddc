// Every position of every ship, in one table.

import { SQUARES } from "../rules/board.js";
import { positionsOf, SHIPS, shipSquares } from "../rules/fleet.js";

export const POSITIONS = SHIPS.flatMap((ship) =>
  positionsOf(ship).map((position) => ({
    ship,
    squares: /** @type {number[]} */ (shipSquares(ship, position)),
  })),
);

/**
 * For each position, the product of the factors of its squares.
 * @param {number[]} factors
 */
export const products = (factors) =>
  POSITIONS.map(({ squares }) => squares.reduce((product, square) => product * factors[square], 1));

/**
 * For each square, the sum of the weights of the positions that cover it.
 * @param {number[]} weights
 */
export function density(weights) {
  const sums = SQUARES.map(() => 0);
  POSITIONS.forEach(({ squares }, index) => {
    if (weights[index]) for (const square of squares) sums[square] += weights[index];
  });
  return sums;
}
