import { parseSquare, SIZE, SQUARES, squareName, tidy } from "./board.js";

/** @import { Fleet, Ship } from "./view.js" */

/** @type {Record<Ship, number>} */
export const LENGTHS = { carrier: 5, battleship: 4, cruiser: 3, submarine: 3, destroyer: 2 };
export const SHIPS = /** @type {Ship[]} */ (Object.keys(LENGTHS));

/**
 * The squares that a ship covers, or null if the position is malformed or runs off the board.
 * @param {Ship} ship
 * @param {string} position
 * @returns {number[] | null}
 */
export function shipSquares(ship, position) {
  const text = tidy(position);
  const start = parseSquare(text.slice(0, -1));
  const across = text.endsWith("H");
  if (start === null || !(across || text.endsWith("V"))) return null;
  if ((across ? start % SIZE : Math.floor(start / SIZE)) + LENGTHS[ship] > SIZE) return null;
  return Array.from({ length: LENGTHS[ship] }, (_, step) => start + step * (across ? 1 : SIZE));
}

/**
 * Every way to put a ship on the board: by first square, H before V.
 * @param {Ship} ship
 */
export const positionsOf = (ship) =>
  SQUARES.flatMap((square) => [`${squareName(square)}H`, `${squareName(square)}V`]).filter(
    (position) => shipSquares(ship, position),
  );

/**
 * Whether the ships placed so far are on the board and clear of each other.
 * @param {Partial<Fleet>} draft
 */
export function fits(draft) {
  const covered = SHIPS.flatMap((ship) => {
    const position = draft[ship];
    return position === undefined ? [] : shipSquares(ship, position);
  });
  return !covered.includes(null) && new Set(covered).size === covered.length;
}

/** @param {Fleet} fleet */
export const fleetLine = (fleet) => SHIPS.map((ship) => tidy(fleet[ship])).join(",");

/**
 * A fleet drawn uniformly from those that keep the draft's ships where they are.
 * @param {Partial<Fleet>} draft ships that fit
 * @returns {Fleet}
 */
export function randomFleet(draft = {}) {
  if (!fits(draft)) throw new RangeError("The draft's ships do not fit on the board.");
  const choices = SHIPS.map(positionsOf);
  // Redrawing only the ship that overlaps would favour some fleets, so all are redrawn.
  for (;;) {
    const draws = crypto.getRandomValues(new Uint32Array(SHIPS.length));
    const entries = SHIPS.map((ship, index) => [
      ship,
      draft[ship] ?? choices[index][draws[index] % choices[index].length],
    ]);
    const fleet = /** @type {Fleet} */ (Object.fromEntries(entries));
    if (fits(fleet)) return fleet;
  }
}
