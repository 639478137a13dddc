// The habits that Expert looks for, and how far the sunk ships bear each one out.

import { SIZE } from "../../../rules/board.js";
import { haloOf } from "../../../rules/fleet.js";
import { CLASSIC, shipsOf } from "../../../rules/rulesets.js";
import { allPositions } from "../../positions.js";
import {
  anywhere,
  corners,
  inland,
  likePlayers,
  longShipsFavour,
  onRim,
  sides,
} from "./weights.js";

/** @import { Observation } from "../../../rules/observation.js" */
/** @import { Ruleset } from "../../../rules/rulesets.js" */

/**
 * @typedef {bigint[]} Support one number for each theory
 *
 * @typedef {object} Theory
 * @property {string} habit what a page calls it
 * @property {number[]} weights for each position
 * @property {bigint} prior
 * @property {bigint} fit hundredths of its weight that a pair of long ships keeps
 * @property {typeof APART} [touch]
 *
 * @typedef {[string, import("./weights.js").Weight, number, number, (typeof APART)?]} Row
 */

export const CERTAIN = 1n << 40n;

// What a fleet's weight is multiplied by when two of its ships touch, even at a corner.
const APART = { destroyer: 0, others: 0 };
const TUCKED = { destroyer: 8, others: 0 };
const HUDDLED = { destroyer: 3, others: 3 };

/** @type {Row[]} a habit, a weight, a prior, a fit and a touch */
const FOR_CLASSIC_FLEET = [
  ["none", anywhere, 700, 91],
  ["apart", anywhere, 140, 75, APART],
  ["none", anywhere, 100, 93, TUCKED],
  ["huddled", anywhere, 20, 112, HUDDLED],
  ["none", likePlayers, 130, 92],
  ["apart", likePlayers, 30, 77, APART],
  ["rim", onRim, 32, 81],
  ["rim", onRim, 8, 72, APART],
  ["rim", (squares) => (onRim(squares) ? 6 : 1), 10, 91],
  ["inland", (squares) => (inland(squares) ? 5 : 1), 10, 88],
  ["inland", (squares) => (squares.length === 2 ? 1 : inland(squares)), 40, 87],
  ["parallel", ([first, second]) => Number(second - first === 1), 5, 94],
  ["parallel", ([first, second]) => Number(second - first === SIZE), 5, 94],
  ...corners.map((corner) => /** @type {Row} */ (["corner", corner, 6, 75])),
];

/** @type {Row[]} */
const FOR_OTHER_FLEETS = [
  ["none", anywhere, 64, 80],
  ["rim", longShipsFavour(onRim, 30), 8, 76],
  ...sides(3).map((side) => /** @type {Row} */ (["side", longShipsFavour(side, 100), 2, 55])),
  ...sides(5).map((side) => /** @type {Row} */ (["side", longShipsFavour(side, 100), 1, 64])),
];

/** @param {Ruleset} ruleset */
export const hasClassicFleet = ({ ships, touching }) =>
  touching && JSON.stringify(ships) === JSON.stringify(CLASSIC.ships);

/** @type {Map<Ruleset, Theory[]>} */
const general = new Map();

/** @param {Ruleset} ruleset */
export function generalTheories(ruleset) {
  const rows = hasClassicFleet(ruleset) ? FOR_CLASSIC_FLEET : FOR_OTHER_FLEETS;
  const theories =
    general.get(ruleset) ??
    rows.map(([habit, weight, prior, fit, touch]) => {
      const weights = allPositions(ruleset).map(({ squares }) => weight(squares));
      return { habit, weights, prior: BigInt(prior), fit: BigInt(fit), touch };
    });
  general.set(ruleset, theories);
  return theories;
}

/**
 * Each theory's standing, before counting the ways that the ships afloat could lie.
 * @type {(theories: Theory[], known: Pick<Observation, "sunk" | "ruleset">) => Support}
 */
export function standings(theories, { sunk, ruleset }) {
  const rows = sunk.map(({ ship, squares }) =>
    allPositions(ruleset).findIndex(
      (each) => each.ship === ship && lieAlike(each.squares, squares),
    ),
  );
  const kinds = sunk.flatMap((one, at) =>
    sunk
      .slice(0, at)
      .filter((other) => haloOf(one.squares).some((each) => other.squares.includes(each)))
      .map((other) => ([one.ship, other.ship].includes("destroyer") ? "destroyer" : "others")),
  );
  // That count lets ships afloat overlap, so `fit` corrects it once for each pair of them.
  const pairs = longPairs(ruleset, sunk);
  return theories.map(
    (theory) =>
      priorPerFleet(theory, ruleset) *
      theory.fit ** pairs *
      product(rows.map((row) => theory.weights[row])) *
      product(kinds.map((kind) => theory.touch?.[kind] ?? 1)),
  );
}

/** @type {(one: number[], other: number[]) => boolean} */
export const lieAlike = (one, other) => one[0] === other[0] && one.at(-1) === other.at(-1);

/**
 * For each ship, the sum of the weights of its positions in these rows.
 * @type {(theory: Theory, rows: Iterable<number>, ruleset: Ruleset) => Record<string, number>}
 */
export function totalsByShip({ weights }, rows, ruleset) {
  const positions = allPositions(ruleset);
  const sums = Object.fromEntries(shipsOf(ruleset).map((ship) => [ship, 0]));
  for (const row of rows) sums[positions[row].ship] += weights[row];
  return sums;
}

/** @param {number[]} factors */
export const product = (factors) => factors.reduce((all, each) => all * BigInt(each), 1n);

/** @param {bigint[]} terms */
export const sum = (terms) => terms.reduce((all, each) => all + each);

/** @type {WeakMap<Theory, bigint>} */
const sharedOut = new WeakMap();

/**
 * A theory's prior, shared out among the fleets that it allows.
 * @type {(theory: Theory, ruleset: Ruleset) => bigint}
 */
function priorPerFleet(theory, ruleset) {
  const known = sharedOut.get(theory);
  if (known !== undefined) return known;
  const layouts = product(Object.values(totalsByShip(theory, theory.weights.keys(), ruleset)));
  const bits = hasClassicFleet(ruleset) ? 192n : 512n;
  const prior = (theory.prior << bits) / (layouts * theory.fit ** longPairs(ruleset, []));
  sharedOut.set(theory, prior);
  return prior;
}

/**
 * The pairs of long ships afloat.
 * @type {(ruleset: Ruleset, sunk: Observation["sunk"]) => bigint}
 */
function longPairs({ ships }, sunk) {
  const long = Object.values(ships).filter((length) => length > 1).length;
  const count = long - sunk.filter(({ squares }) => squares.length > 1).length;
  return BigInt((count * (count - 1)) / 2);
}
