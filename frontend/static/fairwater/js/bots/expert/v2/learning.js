// What one player's earlier fleets do to Expert's theories.

import { allPositions } from "../../positions.js";
import { generalTheories, lieAlike, standings, sum } from "../v1/theories.js";

/** @import { Placed } from "../../../rules/observation.js" */
/** @import { Ruleset } from "../../../rules/rulesets.js" */
/** @import { Theory } from "../v1/theories.js" */

// In each personal theory, a ship has this chance in 100 of lying where one of its length lay in
// that many of the latest fleets.
const PERSONAL = [
  { habit: "same", chance: 98, latest: 20 },
  { habit: "last", chance: 70, latest: 1 },
  { habit: "favourites", chance: 40, latest: 20 },
];
const PERSONAL_PRIOR = 20n; // each begins with this fraction of the general theories' priors together
// Evidence outweighs the first priors by this much and no more, since people change their ways.
const CONVICTION = 32n;

/** @type {WeakMap<Placed[][], Theory[]>} */
const cache = new WeakMap();

/** @type {(memory: Placed[][], ruleset: Ruleset) => Theory[]} */
export function learnt(memory, ruleset) {
  const theories = cache.get(memory) ?? learn(memory, ruleset);
  cache.set(memory, theories);
  return theories;
}

/**
 * Each theory gains by the chance that it gave to each fleet before seeing it.
 * @type {typeof learnt}
 */
function learn(memory, ruleset) {
  const general = generalTheories(ruleset);
  const personalPrior = sum(general.map(({ prior }) => prior)) / PERSONAL_PRIOR;
  const first = [...general.map(({ prior }) => prior), ...PERSONAL.map(() => personalPrior)];
  // A player hardly tells two ships of one length apart.
  const used = memory.map((fleet) =>
    allPositions(ruleset).map(({ squares }) => fleet.some((it) => lieAlike(it.squares, squares))),
  );

  /** @type {(seen: number, priors: bigint[]) => Theory[]} */
  function theories(seen, priors) {
    const personal = PERSONAL.map(({ habit, chance, latest }) => ({
      habit,
      weights: weights(used.slice(0, seen).slice(-latest), chance, ruleset),
      fit: general[0].fit,
    }));
    return [...general, ...personal].map((theory, at) => ({ ...theory, prior: priors[at] }));
  }

  let priors = first;
  for (const [seen, sunk] of memory.entries()) {
    const support = standings(theories(seen, priors), { sunk, ruleset });
    priors = support.map((each, at) => (each * CONVICTION * sum(first)) / sum(support) + first[at]);
  }
  return theories(memory.length, priors);
}

/** @type {(used: boolean[][], chance: number, ruleset: Ruleset) => number[]} */
function weights(used, chance, ruleset) {
  const lengths = Object.values(ruleset.ships);
  return Object.entries(ruleset.ships).flatMap(([ship, length]) => {
    const choices = allPositions(ruleset).filter((position) => position.ship === ship);
    const ships = lengths.filter((each) => each === length).length * Math.max(used.length, 1);
    return choices.map(({ row }) => {
      const times = used.filter((fleet) => fleet[row]).length;
      return 100 - chance + Math.floor((chance * choices.length * times) / ships);
    });
  });
}
