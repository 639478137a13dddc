// The positions that ships can take, and what makes a fleet legal.

import { parseSquare, SIZE, SQUARES, squareName, tidy } from "./board.js";
import { CLASSIC, shipsOf } from "./rulesets.js";

/** @import { Ruleset } from "./rulesets.js" */
/** @import { Fleet, Ship } from "./view.js" */

/**
 * The squares that a ship covers, or null if the position is malformed or runs off the board.
 * @param {Ship} ship
 * @param {string} position
 * @returns {number[] | null}
 */
export function shipSquares(ship, position, ruleset = CLASSIC) {
  const [text, length] = [tidy(position), ruleset.ships[ship]];
  const start = parseSquare(text.slice(0, -1));
  const across = text.endsWith("H");
  if (start === null || !(across || text.endsWith("V"))) return null;
  if ((across ? start % SIZE : Math.floor(start / SIZE)) + length > SIZE) return null;
  return Array.from({ length }, (_, step) => start + step * (across ? 1 : SIZE));
}

/**
 * A position as it is stored and hashed. A ship of one square is always H.
 * @type {(ship: Ship, position: string, ruleset: Ruleset) => string}
 */
export const tidyPosition = (ship, position, ruleset) =>
  ruleset.ships[ship] === 1 ? tidy(position).replace(/V$/, "H") : tidy(position);

/**
 * Every way to put a ship on the board: by first square, H before V.
 * @param {Ship} ship
 */
export const positionsOf = (ship, ruleset = CLASSIC) =>
  SQUARES.flatMap((square) => [`${squareName(square)}H`, `${squareName(square)}V`]).filter(
    (position) =>
      shipSquares(ship, position, ruleset) && position === tidyPosition(ship, position, ruleset),
  );

/**
 * The squares that touch a ship, even at a corner.
 * @param {number[]} squares the ship's, in order
 */
export function haloOf(squares) {
  const [first, last] = [squares[0], squares[squares.length - 1]];
  const halo = [];
  const bottom = Math.min(Math.floor(last / SIZE) + 1, SIZE - 1);
  const right = Math.min((last % SIZE) + 1, SIZE - 1);
  for (let row = Math.max(Math.floor(first / SIZE) - 1, 0); row <= bottom; row++) {
    for (let column = Math.max((first % SIZE) - 1, 0); column <= right; column++) {
      halo.push(row * SIZE + column);
    }
  }
  return halo.filter((square) => !squares.includes(square));
}

/**
 * The squares that no other ship may cover.
 * @type {(squares: number[], ruleset: Ruleset) => number[]}
 */
export const blockedBy = (squares, { touching }) =>
  touching ? squares : [...squares, ...haloOf(squares)];

/**
 * Whether the ships placed so far are on the board and clear of each other.
 * @param {Partial<Fleet>} draft
 */
export function fits(draft, ruleset = CLASSIC) {
  const blocked = new Set();
  return shipsOf(ruleset).every((ship) => {
    const position = draft[ship];
    if (position === undefined) return true;
    const squares = shipSquares(ship, position, ruleset);
    if (!squares || squares.some((square) => blocked.has(square))) return false;
    for (const square of blockedBy(squares, ruleset)) blocked.add(square);
    return true;
  });
}

/** @param {Fleet} fleet */
export const fleetLine = (fleet, ruleset = CLASSIC) =>
  shipsOf(ruleset)
    .map((ship) => tidyPosition(ship, fleet[ship], ruleset))
    .join(",");
