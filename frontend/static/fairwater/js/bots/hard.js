// hard/1 counts the ways each ship afloat could lie, and fires at the densest square.

import { SQUARES } from "../rules/board.js";
import { pickBest } from "./choice.js";
import { blockedSquares, shipsAfloat } from "./known.js";
import { density, POSITIONS, products } from "./positions.js";

const HIT_WEIGHT = 50; // a position counts this many times more for each open hit that it explains

/** @type {import("./roster.js").Shoot} */
export function shoot(known, randomness) {
  const blocked = blockedSquares(known);
  const afloat = shipsAfloat(known);
  const factors = SQUARES.map((square) =>
    known.openHits.has(square) ? HIT_WEIGHT : Number(!blocked.has(square)),
  );
  const weights = products(factors).map((weight, index) =>
    afloat.includes(POSITIONS[index].ship) ? weight : 0,
  );
  return pickBest(density(weights), known, randomness);
}
