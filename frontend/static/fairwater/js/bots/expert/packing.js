// Expert's scores for any fleet but the classic one. It expects long ships packed along an edge.

import { shipsOf } from "../../rules/rulesets.js";
import { shipsAfloat } from "../known.js";
import { allPositions, density, hitsCovered, possiblePositions } from "../positions.js";
import { anywhere, longShipsFavour, onRim, sides } from "./habits.js";

/** @import { Observation } from "../../rules/observation.js" */
/** @import { Ruleset } from "../../rules/rulesets.js" */
/** @import { Position } from "../positions.js" */

const CERTAIN = 1n << 40n;

// `fit` is the hundredths of its weight that a pair of long ships keeps by staying apart.
const THEORIES = [
  { weight: anywhere, prior: 64n, fit: 80n },
  { weight: longShipsFavour(onRim, 30), prior: 8n, fit: 76n },
  ...sides(3).map((side) => ({ weight: longShipsFavour(side, 100), prior: 2n, fit: 55n })),
  ...sides(5).map((side) => ({ weight: longShipsFavour(side, 100), prior: 1n, fit: 64n })),
];

/** @typedef {(typeof THEORIES)[number]} Theory */

/**
 * For each square, its chance of holding a ship, taking each ship afloat by itself.
 * @param {Observation} known
 */
export function scores(known) {
  const positions = possiblePositions(known);
  const totals = THEORIES.map((theory) => totalsByShip(theory, positions, shipsAfloat(known)));
  const standings = THEORIES.map(
    (theory, index) => standing(theory, known) * product([...totals[index].values()]),
  );
  const whole = standings.reduce((sum, each) => sum + each);
  const shares = standings.map((each) => Number((each * CERTAIN) / whole));
  const mostHits = Math.max(0, ...positions.map((position) => hitsCovered(position, known)));
  return density(
    positions.filter((position) => hitsCovered(position, known) === mostHits),
    ({ ship, squares }) =>
      THEORIES.reduce(
        (sum, { weight }, index) =>
          sum + Math.floor(shares[index] / (totals[index].get(ship) ?? 1)) * weight(squares),
        0,
      ),
  );
}

/**
 * How far the sunk ships bear a theory out.
 * @type {(theory: Theory, known: Observation) => bigint}
 */
const standing = (theory, known) =>
  priorsPerFleet(known.ruleset)[THEORIES.indexOf(theory)] *
  theory.fit ** longPairs(known.ruleset, shipsAfloat(known)) *
  product(known.sunk.map(({ squares }) => theory.weight(squares)));

/** @type {Map<Ruleset, bigint[]>} */
const knownPriors = new Map();

/** @param {Ruleset} ruleset */
function priorsPerFleet(ruleset) {
  const ships = shipsOf(ruleset);
  const priors =
    knownPriors.get(ruleset) ??
    THEORIES.map((theory) => {
      const layouts = product([...totalsByShip(theory, allPositions(ruleset), ships).values()]);
      return (theory.prior << 512n) / (layouts * theory.fit ** longPairs(ruleset, ships));
    });
  knownPriors.set(ruleset, priors);
  return priors;
}

/**
 * The weight of each ship's positions, and at least 1.
 * @type {(theory: Theory, positions: Position[], ships: string[]) => Map<string, number>}
 */
function totalsByShip({ weight }, positions, ships) {
  const sums = Object.fromEntries(ships.map((ship) => [ship, 0]));
  for (const { ship, squares } of positions) sums[ship] += weight(squares);
  return new Map(ships.map((ship) => [ship, Math.max(sums[ship], 1)]));
}

/** @type {(ruleset: Ruleset, ships: string[]) => bigint} */
function longPairs(ruleset, ships) {
  const count = ships.filter((ship) => ruleset.ships[ship] > 1).length;
  return BigInt((count * (count - 1)) / 2);
}

/** @param {number[]} factors */
const product = (factors) => factors.reduce((all, each) => all * BigInt(each), 1n);
