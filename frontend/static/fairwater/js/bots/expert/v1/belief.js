// How likely each position of the five classic ships is, over all of Expert's theories at once.
//
// Positions of one ship that cover the same open hits make one claim. An explanation gives each
// ship afloat a claim, so that every open hit is claimed exactly once.

import { CLASSIC, shipsOf } from "../../../rules/rulesets.js";
import { shipsAfloat } from "../../known.js";
import { allPositions, possiblePositions } from "../../positions.js";
import { CERTAIN, standings, sum } from "./theories.js";

/** @import { Observation } from "../../../rules/observation.js" */
/** @import { Support, Theory } from "./theories.js" */

/**
 * @typedef {object} Claim
 * @property {number} ship one bit of a mask over SHIPS
 * @property {number} own a mask over the open hits
 * @property {Map<number, number[]>} weights of its positions, by their rows
 * @property {number[]} totals
 */

export const POSITIONS = allPositions(CLASSIC);
const SHIPS = shipsOf(CLASSIC);

/**
 * For each position, the chance out of CERTAIN that its ship lies there.
 * Null if nothing explains the answers.
 * @param {Observation} known
 * @param {Theory[]} theories
 */
export function chances(known, theories) {
  const mostHits = shipsAfloat(known).reduce((sum, ship) => sum + CLASSIC.ships[ship] - 1, 0);
  if (known.openHits.size > mostHits) return null;
  const claims = claimsOf(known, theories);
  const weigh = explanations(claims, standings(theories, known));
  const afloat = maskOver(SHIPS, shipsAfloat(known));
  const hits = (1 << known.openHits.size) - 1;
  const whole = sum(weigh(afloat, hits));
  if (!whole || !claims.length) return null;

  const result = POSITIONS.map(() => 0);
  for (const { ship, own, weights } of claims) {
    const others = weigh(afloat ^ ship, hits ^ own);
    const shares = others.map((each) => Number((each * CERTAIN) / whole));
    for (const [row, byTheory] of weights) {
      result[row] = byTheory.reduce((sum, weight, theory) => sum + weight * shares[theory], 0);
    }
  }
  return result;
}

/** @type {<T>(all: T[], some: T[]) => number} */
const maskOver = (all, some) =>
  all.reduce((mask, each, bit) => (some.includes(each) ? mask | (1 << bit) : mask), 0);

/** @type {(known: Observation, theories: Theory[]) => Claim[]} */
function claimsOf(known, theories) {
  const hits = [...known.openHits];
  const found = new Set([...hits, ...known.sunk.flatMap(({ squares }) => squares)]);
  // Open hits are taken to be on longer ships than the destroyer.
  const longer = new Set([
    ...hits,
    ...known.sunk.flatMap(({ ship, squares }) => (ship === "destroyer" ? [] : squares)),
  ]);
  /** @type {Map<string, Claim>} */
  const claims = new Map();
  for (const { row, ship, squares, halo } of possiblePositions(known)) {
    const touching = halo.some((square) => found.has(square));
    const touchesLonger = ship !== "destroyer" && halo.some((square) => longer.has(square));
    const kind = touchesLonger ? "others" : "destroyer";
    const weights = theories.map(
      ({ weights, touch }) => weights[row] * (touching && touch ? touch[kind] : 1),
    );
    const own = maskOver(hits, squares);
    const key = `${ship} ${own}`;
    const claim = claims.get(key) ?? {
      ship: maskOver(SHIPS, [ship]),
      own,
      weights: new Map(),
      totals: theories.map(() => 0),
    };
    claim.weights.set(row, weights);
    for (const [theory, weight] of weights.entries()) claim.totals[theory] += weight;
    claims.set(key, claim);
  }
  return [...claims.values()];
}

/**
 * Sums over explanations without listing them: scattered hits can have millions.
 * @param {Claim[]} claims
 * @param {Support} standing
 */
function explanations(claims, standing) {
  const sums = new Map([[0, standing]]);

  /**
   * For each theory, the weight of all the ways that these ships cover just these hits.
   * @type {(ships: number, hits: number) => Support}
   */
  function weigh(ships, hits) {
    const key = (hits << SHIPS.length) | ships;
    const remembered = sums.get(key);
    if (remembered) return remembered;
    // Some ship has to claim the first hit. With none left, each ship claims nothing.
    let total = standing.map(() => 0n);
    for (const { ship, own, totals } of claims) {
      if (!(ship & ships) || own & ~hits || (own & -own) !== (hits & -hits)) continue;
      const others = weigh(ships ^ ship, hits ^ own);
      total = total.map((sum, theory) => sum + BigInt(totals[theory]) * others[theory]);
      if (!hits) break;
    }
    sums.set(key, total);
    return total;
  }
  return weigh;
}
