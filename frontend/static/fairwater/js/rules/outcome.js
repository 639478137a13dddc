// Who won, who lost, and why. The twin of games/rules/outcome.py.

export const ENDINGS = /** @type {const} */ ([
  "sunk",
  "resigned",
  "timeout",
  "aborted",
  "cancelled",
  "cheated",
  "unrevealed",
]);

/**
 * There are no draws. Both seats may lose, and if neither does the game has no result.
 * @typedef {Readonly<{ ending: Ending, winner: number | null, losers: number[] }>} Outcome
 * @typedef {typeof ENDINGS[number]} Ending
 */

/** @type {(winner: number, ending: Ending) => Outcome} */
export const wonBy = (winner, ending) => ({ ending, winner, losers: [1 - winner] });

/**
 * Nobody wins without a fleet that is open, or revealed and true.
 * @type {(decided: Outcome, lied: number[], unrevealed: number[]) => Outcome}
 */
export function afterReveals(decided, lied, unrevealed) {
  const [{ winner }, unproved] = [decided, [...lied, ...unrevealed]];
  if (winner === null || !unproved.includes(winner)) return decided;
  const ending = decided.ending === "cheated" || lied.includes(winner) ? "cheated" : "unrevealed";
  if (unproved.includes(1 - winner)) return { ending, winner: null, losers: [0, 1] };
  return wonBy(1 - winner, ending);
}
