// expert/2 is expert/1's method, with the theories that it has learnt about this player.

import { candidates, pick } from "../../choice.js";
import * as hard from "../../hard.js";
import * as v1 from "../v1/shooting.js";
import { learnt } from "./learning.js";

// A memory breaks every tie, and its player knows it. So that they cannot work out each shot
// beforehand, a square within this fraction of the best score is as good.
const LEEWAY = 64;

/** @type {import("../../roster.js").Shoot} */
export function shoot(known, randomness) {
  if (!known.memory?.length) return v1.shoot(known, randomness);
  const scores = v1.scores(known, learnt(known.memory, known.ruleset));
  if (!scores) return hard.shoot(known, randomness);
  const squares = candidates(known);
  const best = Math.max(...squares.map((square) => scores[square]));
  const good = squares.filter((square) => scores[square] >= best - Math.floor(best / LEEWAY));
  return pick(good, randomness);
}
