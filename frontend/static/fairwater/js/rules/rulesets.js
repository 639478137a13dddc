// The ships, whether they may touch, and who fires next. The twin of games/rules/rulesets.py.

/**
 * @typedef {object} Ruleset
 * @property {string} name
 * @property {Record<string, number>} ships lengths, in the order of the fleet line
 * @property {boolean} touching
 * @property {boolean} againAfterHit
 */

const FIVE_SHIPS = { carrier: 5, battleship: 4, cruiser: 3, submarine: 3, destroyer: 2 };
const TEN_SHIPS = {
  battleship: 4,
  cruiser_1: 3,
  cruiser_2: 3,
  destroyer_1: 2,
  destroyer_2: 2,
  destroyer_3: 2,
  boat_1: 1,
  boat_2: 1,
  boat_3: 1,
  boat_4: 1,
};

/** @type {Ruleset} */
export const CLASSIC = { name: "classic", ships: FIVE_SHIPS, touching: true, againAfterHit: false };

/** @type {Map<string, Ruleset>} */
export const RULESETS = new Map(
  [
    CLASSIC,
    { name: "streak", ships: FIVE_SHIPS, touching: true, againAfterHit: true },
    { name: "russian", ships: TEN_SHIPS, touching: false, againAfterHit: true },
  ].map((ruleset) => [ruleset.name, ruleset]),
);

/**
 * The rule set of a game on this site.
 * @param {{ rules: { ruleset?: string } }} view
 */
export const rulesetOf = ({ rules }) => RULESETS.get(rules.ruleset ?? "") ?? CLASSIC;

/** @param {Ruleset} ruleset */
export const shipsOf = ({ ships }) => Object.keys(ships);
