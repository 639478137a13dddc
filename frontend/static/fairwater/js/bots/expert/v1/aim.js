// From Expert's belief about the classic fleet to a score for each square.

import { SIZE, SQUARES } from "../../../rules/board.js";
import { latticeSpacing } from "../../known.js";
import { density } from "../../positions.js";
import { chances, POSITIONS } from "./belief.js";

/** @import { Observation } from "../../../rules/observation.js" */

// A long ship is likely to turn up during the search for a short one, so short ones come first.
const URGENCY = POSITIONS.map(({ squares }) => 60 / squares.length);
const DIAGONALS = [
  SQUARES.map((square) => Math.floor(square / SIZE) + (square % SIZE)),
  SQUARES.map((square) => Math.floor(square / SIZE) + SIZE - 1 - (square % SIZE)),
];

/** @type {(known: Observation, theories: import("./theories.js").Theory[]) => number[] | null} */
export function scores(known, theories) {
  const belief = chances(known, theories);
  if (!belief) return null;
  if (known.openHits.size) return density(POSITIONS, (_, row) => belief[row]);
  const favoured = lattice(known);
  return density(POSITIONS, (_, row) => belief[row] * URGENCY[row]).map(
    (score, square) => score * (favoured.has(square) ? 5 : 4),
  );
}

/**
 * Of the lattices that no ship afloat can slip through, those with the most misses so far.
 * @param {Observation} known
 */
function lattice(known) {
  const spacing = latticeSpacing(known);
  const lattices = DIAGONALS.flatMap((diagonal) =>
    Array.from({ length: spacing }, (_, offset) =>
      SQUARES.filter((square) => diagonal[square] % spacing === offset),
    ),
  );
  const misses = lattices.map((each) => each.filter((square) => known.misses.has(square)).length);
  return new Set(lattices.filter((_, index) => misses[index] === Math.max(...misses)).flat());
}
