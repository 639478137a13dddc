// The picture on the front page: a real board, part of the way through a game.

import { createBoard } from "../board/board.js";
import { gettext } from "../lib/i18n.js";
import { squareName } from "../rules/board.js";
import { shipSquares } from "../rules/fleet.js";
import { randomFleet } from "../rules/random-fleet.js";
import { shipsOf } from "../rules/rulesets.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Scene } from "../board/board.js" */

const TRIED = [2, 17, 30, 34, 46, 63, 66, 79, 82, 95];

/**
 * A random fleet with some misses, its third ship sunk and its first one hit.
 * @type {(ruleset: Ruleset) => Scene}
 */
function exampleGame(ruleset) {
  const [fleet, ships] = [randomFleet({}, ruleset), shipsOf(ruleset)];
  const hulls = ships.map((ship) => shipSquares(ship, fleet[ship], ruleset) ?? []);
  /** @type {(squares: number[], result: "miss" | "hit" | "sunk") => NonNullable<Scene["shots"]>} */
  const shotsAt = (squares, result) => squares.map((at) => ({ square: squareName(at), result }));
  const misses = TRIED.filter((square) => !hulls.flat().includes(square));
  const [sinking] = shotsAt(hulls[2], "sunk");
  const shots = [
    ...shotsAt(misses, "miss"),
    ...shotsAt(hulls[2].slice(1), "hit"),
    { ...sinking, ship: ships[2], position: fleet[ships[2]] },
    ...shotsAt(hulls[0].slice(1, 3), "hit"),
  ];
  return { ruleset, fleet, shots };
}

/**
 * @param {HTMLElement} element
 * @returns {(ruleset: Ruleset) => void}
 */
export function mountShowcase(element) {
  const board = createBoard(element, { label: gettext("An example game") });
  return (ruleset) => board.draw(exampleGame(ruleset));
}
