// The only chance in a bot's shot: one draw from that shot's SHA-256 randomness.

import { unfiredSquares } from "./known.js";

/** @import { Observation } from "../rules/observation.js" */

/**
 * One of the squares, which come lowest first.
 * @param {number[]} squares
 * @param {string} randomness
 */
export const pick = (squares, randomness) =>
  squares[Number(BigInt(`0x${randomness}`) % BigInt(squares.length))];

/**
 * One of the unfired squares with the highest score.
 * @param {number[]} scores
 * @param {Observation} known
 * @param {string} randomness
 */
export function pickBest(scores, known, randomness) {
  const unfired = unfiredSquares(known);
  const best = Math.max(...unfired.map((square) => scores[square]));
  return pick(
    unfired.filter((square) => scores[square] === best),
    randomness,
  );
}
