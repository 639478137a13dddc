// expert/1, from its belief to its shot.

import { SIZE, SQUARES } from "../../rules/board.js";
import { pickBest } from "../choice.js";
import { shortestAfloat } from "../known.js";
import { density, POSITIONS } from "../positions.js";
import { chances } from "./belief.js";

/** @import { Observation } from "../../rules/observation.js" */

// A long ship is likely to turn up during the search for a short one, so short ones come first.
const URGENCY = POSITIONS.map(({ squares }) => 60 / squares.length);
const DIAGONALS = [
  SQUARES.map((square) => Math.floor(square / SIZE) + (square % SIZE)),
  SQUARES.map((square) => Math.floor(square / SIZE) + SIZE - 1 - (square % SIZE)),
];

/** @type {import("../roster.js").Shoot} */
export function shoot(known, randomness) {
  if (known.openHits.size) return pickBest(density(chances(known)), known, randomness);
  const favoured = lattice(known);
  const scores = density(chances(known).map((chance, row) => chance * URGENCY[row])).map(
    (score, square) => score * (favoured.has(square) ? 5 : 4),
  );
  return pickBest(scores, known, randomness);
}

/**
 * Of the lattices that no ship afloat can slip through, those with the most misses so far.
 * @param {Observation} known
 */
function lattice(known) {
  const spacing = shortestAfloat(known);
  const lattices = DIAGONALS.flatMap((diagonal) =>
    Array.from({ length: spacing }, (_, offset) =>
      SQUARES.filter((square) => diagonal[square] % spacing === offset),
    ),
  );
  const misses = lattices.map((each) => each.filter((square) => known.misses.has(square)).length);
  return new Set(lattices.filter((_, index) => misses[index] === Math.max(...misses)).flat());
}
