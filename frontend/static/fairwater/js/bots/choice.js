// The only chance in a bot's shot: one draw from that shot's SHA-256 randomness.

import { blockedSquares, unfiredSquares } from "./known.js";

/** @import { Observation } from "../rules/observation.js" */

/**
 * The unfired squares that no sunk ship rules out. False answers may leave only the others.
 * @param {Observation} known
 */
export function candidates(known) {
  const [unfired, blocked] = [unfiredSquares(known), blockedSquares(known)];
  const openWater = unfired.filter((square) => !blocked.has(square));
  return openWater.length ? openWater : unfired;
}

/**
 * One of the squares, which come lowest first.
 * @param {number[]} squares
 * @param {string} randomness
 */
export const pick = (squares, randomness) =>
  squares[Number(BigInt(`0x${randomness}`) % BigInt(squares.length))];

/**
 * One of the candidates with the highest score.
 * @param {number[]} scores
 * @param {Observation} known
 * @param {string} randomness
 */
export function pickBest(scores, known, randomness) {
  const squares = candidates(known);
  const best = Math.max(...squares.map((square) => scores[square]));
  return pick(
    squares.filter((square) => scores[square] === best),
    randomness,
  );
}
