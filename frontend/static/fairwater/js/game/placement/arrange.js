// The geometry of moving ships about in a draft.

import { parseSquare, SIZE, squareName } from "../../rules/board.js";
import { blockedBy, haloOf, positionsOf, shipSquares } from "../../rules/fleet.js";
import { shipsOf } from "../../rules/rulesets.js";

/** @import { Ruleset } from "../../rules/rulesets.js" */
/** @import { Fleet, Ship } from "../../rules/view.js" */

/**
 * @typedef {"H" | "V"} Direction
 * @typedef {{ kind: "edge", ship?: undefined } | { kind: "overlap" | "touch", ship: Ship }} Conflict
 */

/** @type {(position: string) => Direction} */
export const directionOf = (position) => (position.endsWith("H") ? "H" : "V");

/** @type {(direction: Direction) => Direction} */
export const otherDirection = (direction) => (direction === "H" ? "V" : "H");

/** @param {string} position */
export const startOf = (position) => parseSquare(position.slice(0, -1)) ?? 0;

/** @type {(draft: Partial<Fleet>, ship: Ship, ruleset: Ruleset) => number[]} */
export const squaresOf = (draft, ship, ruleset) =>
  shipSquares(ship, draft[ship] ?? "", ruleset) ?? [];

/** @type {(draft: Partial<Fleet>, square: number | null, ruleset: Ruleset) => Ship | undefined} */
export const shipAt = (draft, square, ruleset) =>
  shipsOf(ruleset).find(
    (ship) => square !== null && squaresOf(draft, ship, ruleset).includes(square),
  );

/**
 * The position that puts a ship's `offset`th square on `square`, nudged to stay on the board.
 * @param {number} length
 * @param {number} square
 * @param {Direction} direction
 */
export function nudged(length, square, direction, offset = 0) {
  const [along, step] = direction === "H" ? [square % SIZE, 1] : [Math.floor(square / SIZE), SIZE];
  const start = Math.min(Math.max(along - offset, 0), SIZE - length);
  return `${squareName(square + (start - along) * step)}${direction}`;
}

/**
 * The empty squares where no ship may go, each with a ship that it touches.
 * @type {(draft: Partial<Fleet>, ruleset: Ruleset) => Map<number, Ship>}
 */
export function forbiddenSquares(draft, ruleset) {
  const placed = ruleset.touching ? [] : shipsOf(ruleset).filter((ship) => draft[ship]);
  return new Map(
    placed.flatMap((ship) => haloOf(squaresOf(draft, ship, ruleset)).map((near) => [near, ship])),
  );
}

/**
 * What stops a ship from lying at a position, if anything does.
 * @type {(draft: Partial<Fleet>, ship: Ship, position: string, ruleset: Ruleset) => Conflict | null}
 */
export function conflictAt(draft, ship, position, ruleset) {
  const squares = shipSquares(ship, position, ruleset);
  if (!squares) return { kind: "edge" };
  const others = { ...draft, [ship]: undefined };
  const overlapped = squares.map((square) => shipAt(others, square, ruleset)).find(Boolean);
  if (overlapped) return { kind: "overlap", ship: overlapped };
  const forbidden = forbiddenSquares(others, ruleset);
  const touched = squares.map((square) => forbidden.get(square)).find(Boolean);
  return touched ? { kind: "touch", ship: touched } : null;
}

/** @type {(draft: Partial<Fleet>, ship: Ship, ruleset: Ruleset) => boolean} */
export function hasRoomFor(draft, ship, ruleset) {
  const placed = shipsOf(ruleset).filter((other) => draft[other]);
  const blocked = new Set(
    placed.flatMap((other) => blockedBy(squaresOf(draft, other, ruleset), ruleset)),
  );
  return positionsOf(ship, ruleset).some((position) =>
    shipSquares(ship, position, ruleset)?.every((square) => !blocked.has(square)),
  );
}
