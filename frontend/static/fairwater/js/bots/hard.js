// hard/1 counts the ways each ship afloat could lie, and fires at the densest square.

import { pickBest } from "./choice.js";
import { density, hitsCovered, possiblePositions } from "./positions.js";

const HIT_WEIGHT = 50; // a position counts this many times more for each open hit that it explains

/** @type {import("./roster.js").Shoot} */
export function shoot(known, randomness) {
  // BigInt, since `**` on numbers need not be exact.
  const scores = density(possiblePositions(known), (position) =>
    Number(BigInt(HIT_WEIGHT) ** BigInt(hitsCovered(position, known))),
  );
  return pickBest(scores, known, randomness);
}
