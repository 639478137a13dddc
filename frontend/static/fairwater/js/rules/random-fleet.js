// Fleets by chance, by the method of games/rules/random_fleet.py.

import { blockedBy, fits, positionsOf, shipSquares } from "./fleet.js";
import { CLASSIC, shipsOf } from "./rulesets.js";

/** @import { Ruleset } from "./rulesets.js" */
/** @import { Fleet, Ship } from "./view.js" */

/** @typedef {{ ship: Ship, position: string, squares: number[], blocks: number[] }} Placement */

const SHUFFLES = 10;

/** @param {number} count */
const randomIndex = (count) => crypto.getRandomValues(new Uint32Array(1))[0] % count;

/** @type {<T>(items: T[]) => T} */
const randomItem = (items) => items[randomIndex(items.length)];

/** @type {(ship: Ship, position: string, ruleset: Ruleset) => Placement} */
function placement(ship, position, ruleset) {
  const squares = shipSquares(ship, position, ruleset) ?? [];
  return { ship, position, squares, blocks: blockedBy(squares, ruleset) };
}

/** @type {(placed: Placement[]) => Fleet} */
const asFleet = (placed) => Object.fromEntries(placed.map((one) => [one.ship, one.position]));

/** @type {(choices: Placement[], others: Placement[]) => Placement[]} */
function clearOf(choices, others) {
  const blocked = new Set(others.flatMap(({ blocks }) => blocks));
  return choices.filter(({ squares }) => !squares.some((square) => blocked.has(square)));
}

/** @type {<T>(items: T[], count: number) => T[][]} */
const combinations = (items, count) =>
  count
    ? items.flatMap((item, index) =>
        combinations(items.slice(index + 1), count - 1).map((rest) => [item, ...rest]),
      )
    : [[]];

/**
 * One place for each missing ship, or null if there is no room.
 * @param {Placement[][]} missing every place for each of them
 * @param {Placement[]} placed
 * @returns {Placement[] | null}
 */
function completion([first, ...others], placed) {
  if (!first) return [];
  const choices = clearOf(first, placed);
  while (choices.length) {
    const [ship] = choices.splice(randomIndex(choices.length), 1);
    const rest = completion(others, [...placed, ship]);
    if (rest) return [ship, ...rest];
  }
  return null;
}

/**
 * Exactly uniform. Redrawing only the ship that overlaps would not be, so all are redrawn.
 * @type {(draft: Partial<Fleet>, choices: Placement[][], ruleset: Ruleset) => Fleet}
 */
function redrawn(draft, choices, ruleset) {
  for (;;) {
    const fleet = asFleet(choices.map(randomItem));
    for (const ship of shipsOf(ruleset)) fleet[ship] = draft[ship] ?? fleet[ship];
    if (fits(fleet, ruleset)) return fleet;
  }
}

/**
 * A fleet that keeps as many of the draft's ships as leave room for the rest.
 * @param {Partial<Fleet>} draft ships that fit
 * @param {Ruleset} ruleset
 * @returns {Fleet}
 */
export function randomFleet(draft = {}, ruleset = CLASSIC) {
  if (!fits(draft, ruleset)) throw new RangeError("The draft's ships do not fit on the board.");
  const ships = shipsOf(ruleset);
  const choices = ships.map((ship) =>
    positionsOf(ship, ruleset).map((position) => placement(ship, position, ruleset)),
  );
  if (ruleset.touching) return redrawn(draft, choices, ruleset);

  // Whole redraws would take thousands of tries, and a draft may have no completion at all.
  const drafted = ships.flatMap((ship) =>
    draft[ship] ? placement(ship, draft[ship], ruleset) : [],
  );
  for (let count = drafted.length; ; count--) {
    for (const kept of combinations(drafted, count)) {
      const missing = choices.filter(([{ ship }]) => !kept.some((one) => one.ship === ship));
      const added = completion(missing, kept);
      if (!added) continue;
      // Placing ship by ship favours some fleets. Moving each in turn, at random, wears that off.
      for (let move = 0; move < SHUFFLES * added.length; move++) {
        const index = move % added.length;
        const others = [...kept, ...added].filter((one) => one !== added[index]);
        added[index] = randomItem(clearOf(missing[index], others));
      }
      const fleet = asFleet([...kept, ...added]);
      return Object.fromEntries(ships.map((ship) => [ship, fleet[ship]]));
    }
  }
}
