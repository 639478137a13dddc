// The geometry of moving ships about in a draft.

import { parseSquare, SIZE, squareName } from "../rules/board.js";
import { LENGTHS, SHIPS, shipSquares } from "../rules/fleet.js";

/** @import { Fleet, Ship } from "../rules/view.js" */

/** @typedef {"H" | "V"} Heading */

/** @type {(position: string) => Heading} */
export const headingOf = (position) => (position.endsWith("H") ? "H" : "V");

/** @type {(heading: Heading) => Heading} */
export const otherHeading = (heading) => (heading === "H" ? "V" : "H");

/** @param {string} position */
export const startOf = (position) => parseSquare(position.slice(0, -1)) ?? 0;

/** @type {(draft: Partial<Fleet>, ship: Ship) => number[]} */
export const squaresOf = (draft, ship) => shipSquares(ship, draft[ship] ?? "") ?? [];

/** @type {(draft: Partial<Fleet>, square: number | null) => Ship | undefined} */
export const shipAt = (draft, square) =>
  SHIPS.find((ship) => square !== null && squaresOf(draft, ship).includes(square));

/**
 * The position that puts a ship's `grip`th square on `square`, nudged to stay on the board.
 * @param {Ship} ship
 * @param {number} square
 * @param {Heading} heading
 */
export function nudged(ship, square, heading, grip = 0) {
  const [along, step] = heading === "H" ? [square % SIZE, 1] : [Math.floor(square / SIZE), SIZE];
  const start = Math.min(Math.max(along - grip, 0), SIZE - LENGTHS[ship]);
  return `${squareName(square + (start - along) * step)}${heading}`;
}

/**
 * Why a ship cannot lie at a position, or null if it can.
 * @param {Partial<Fleet>} draft
 * @param {Ship} ship
 * @param {string} position
 */
export function objection(draft, ship, position) {
  const squares = shipSquares(ship, position);
  if (!squares) return "it would run off the board";
  const others = { ...draft, [ship]: undefined };
  const obstacle = squares.map((square) => shipAt(others, square)).find(Boolean);
  return obstacle ? `it would overlap the ${obstacle}` : null;
}
