import { parseSquare } from "./board.js";
import { haloOf, shipSquares } from "./fleet.js";
import { CLASSIC } from "./rulesets.js";

/** @import { Ship, Shot } from "./view.js" */

/**
 * @typedef {{ ship: Ship, position: string, squares: number[] }} Placed
 */

/**
 * All that a person across the table knows. It is a bot's only view of a game.
 * @typedef {object} Observation
 * @property {ReadonlySet<number>} misses
 * @property {ReadonlySet<number>} openHits hits on ships that are still afloat
 * @property {Placed[]} sunk in the order they sank
 * @property {import("./rulesets.js").Ruleset} ruleset
 * @property {Placed[][]} [memory] the opponent's fleets in earlier games, oldest first
 */

/**
 * What a shooter has learnt from the answers to its own shots.
 * @param {Pick<Shot, "square" | "result" | "ship" | "position">[]} shots well-formed, in order
 * @returns {Observation}
 */
export function observe(shots, ruleset = CLASSIC) {
  /** @type {Set<number>} */
  const misses = new Set();
  /** @type {Set<number>} */
  const openHits = new Set();
  const sunk = [];
  for (const { square, result, ship, position } of shots) {
    (result === "miss" ? misses : openHits).add(/** @type {number} */ (parseSquare(square)));
    if (result === "sunk" && ship && position) {
      const squares = shipSquares(ship, position, ruleset) ?? [];
      for (const each of squares) openHits.delete(each);
      sunk.push({ ship, position, squares });
    }
  }
  return { misses, openHits, sunk, ruleset };
}

/**
 * Legal fleets, as an observation's `memory` holds them.
 * @param {import("./view.js").Remembered[]} remembered
 * @returns {Placed[][]}
 */
export const fleetsIn = (remembered, ruleset = CLASSIC) =>
  remembered.map(({ fleet }) =>
    Object.entries(fleet).map(([ship, position]) => {
      return { ship, position, squares: shipSquares(ship, position, ruleset) ?? [] };
    }),
  );

/**
 * Squares not yet fired at that must be empty, because they touch a sunk ship.
 * @param {Observation} known
 * @returns {Set<number>}
 */
export function ruledOut({ misses, openHits, sunk, ruleset }) {
  const around = ruleset.touching ? [] : sunk.flatMap(({ squares }) => haloOf(squares));
  return new Set(around.filter((square) => !misses.has(square) && !openHits.has(square)));
}
