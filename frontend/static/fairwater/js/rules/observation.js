import { parseSquare } from "./board.js";
import { haloOf, shipSquares } from "./fleet.js";
import { CLASSIC } from "./rulesets.js";

/** @import { Ship, Shot } from "./view.js" */

/**
 * All that a person across the table knows. It is a bot's only view of a game.
 * @typedef {object} Observation
 * @property {ReadonlySet<number>} misses
 * @property {ReadonlySet<number>} openHits hits on ships that are still afloat
 * @property {{ ship: Ship, position: string, squares: number[] }[]} sunk in the order they sank
 * @property {import("./rulesets.js").Ruleset} ruleset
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
 * Squares not yet fired at that must be empty, because they touch a sunk ship.
 * @param {Observation} known
 * @returns {Set<number>}
 */
export function ruledOut({ misses, openHits, sunk, ruleset }) {
  const around = ruleset.touching ? [] : sunk.flatMap(({ squares }) => haloOf(squares));
  return new Set(around.filter((square) => !misses.has(square) && !openHits.has(square)));
}
