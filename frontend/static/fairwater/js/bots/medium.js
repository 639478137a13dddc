// medium/1 hunts on a lattice, then works outward from a hit and follows the line.

import { SIZE, SQUARES } from "../rules/board.js";
import { pickBest } from "./choice.js";
import { latticeSpacing } from "./known.js";

/** @import { Observation } from "../rules/observation.js" */

const DIRECTIONS = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];

/** @type {import("./roster.js").Shoot} */
export const shoot = (known, randomness) =>
  pickBest(known.openHits.size ? lineEnds(known.openHits) : lattice(known), known, randomness);

/**
 * Diagonals just close enough together that no long ship afloat fits between them.
 * @param {Observation} known
 */
function lattice(known) {
  const spacing = latticeSpacing(known);
  const diagonals = SQUARES.map((square) => Math.floor(square / SIZE) + (square % SIZE));
  return diagonals.map((diagonal) => Number(diagonal % spacing === 0));
}

/**
 * For each square, the longest straight run of open hits that leads up to it.
 * @param {ReadonlySet<number>} openHits
 */
function lineEnds(openHits) {
  const runs = SQUARES.map(() => 0);
  for (const hit of openHits) {
    for (const [down, across] of DIRECTIONS) {
      for (let run = 1; run < SIZE; run++) {
        const [row, column] = [Math.floor(hit / SIZE) + run * down, (hit % SIZE) + run * across];
        if (row < 0 || row >= SIZE || column < 0 || column >= SIZE) break;
        const square = row * SIZE + column;
        if (!openHits.has(square)) {
          runs[square] = Math.max(runs[square], run);
          break;
        }
      }
    }
  }
  return runs;
}
