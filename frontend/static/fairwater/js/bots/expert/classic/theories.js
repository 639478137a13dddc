// The habits that Expert looks for, and how far the sunk ships bear each one out.

import { SIZE } from "../../../rules/board.js";
import { haloOf } from "../../../rules/fleet.js";
import { CLASSIC, shipsOf } from "../../../rules/rulesets.js";
import { allPositions } from "../../positions.js";
import { anywhere, corners, inland, likePlayers, onRim } from "../habits.js";

/** @import { Observation } from "../../../rules/observation.js" */

/** @import { Weight } from "../habits.js" */

/** @typedef {bigint[]} Support one number for each theory */

export const SHIPS = shipsOf(CLASSIC);
export const POSITIONS = allPositions(CLASSIC);

// What a fleet's weight is multiplied by when two of its ships touch, even at a corner.
const APART = { destroyer: 0, others: 0 };
const TUCKED = { destroyer: 8, others: 0 };
const HUDDLED = { destroyer: 3, others: 3 };

/** @type {{ weight: Weight, prior: bigint, fit: bigint, touch?: typeof APART }[]} */
export const THEORIES = [
  { weight: anywhere, prior: 700n, fit: 91n },
  { weight: anywhere, prior: 140n, fit: 75n, touch: APART },
  { weight: anywhere, prior: 100n, fit: 93n, touch: TUCKED },
  { weight: anywhere, prior: 20n, fit: 112n, touch: HUDDLED },
  { weight: likePlayers, prior: 130n, fit: 92n },
  { weight: likePlayers, prior: 30n, fit: 77n, touch: APART },
  { weight: onRim, prior: 32n, fit: 81n },
  { weight: onRim, prior: 8n, fit: 72n, touch: APART },
  { weight: (squares) => (onRim(squares) ? 6 : 1), prior: 10n, fit: 91n },
  { weight: (squares) => (inland(squares) ? 5 : 1), prior: 10n, fit: 88n },
  { weight: (squares) => (squares.length === 2 ? 1 : inland(squares)), prior: 40n, fit: 87n },
  { weight: ([first, second]) => Number(second - first === 1), prior: 5n, fit: 94n },
  { weight: ([first, second]) => Number(second - first === SIZE), prior: 5n, fit: 94n },
  ...corners.map((weight) => ({ weight, prior: 6n, fit: 75n })),
];

/** A row for each position, a column for each theory. */
export const WEIGHTS = POSITIONS.map(({ squares }) =>
  THEORIES.map(({ weight }) => weight(squares)),
);

/** @param {number} ships */
const pairs = (ships) => BigInt((ships * (ships - 1)) / 2);

// Each theory's prior, shared out among the fleets that it allows.
const PRIORS = THEORIES.map(({ prior, fit }, theory) => {
  const layouts = SHIPS.map((ship) =>
    POSITIONS.reduce((sum, each, row) => sum + (each.ship === ship ? WEIGHTS[row][theory] : 0), 0),
  ).reduce((product, sum) => product * BigInt(sum), 1n);
  return (prior << 192n) / (layouts * fit ** pairs(SHIPS.length));
});

/**
 * Whether any of the others lies next to this ship, even at a corner.
 * @param {number[]} squares
 * @param {number[]} others
 */
export const touches = (squares, others) => haloOf(squares).some((each) => others.includes(each));

/**
 * Each theory's standing, before counting the ways that the ships afloat could lie.
 * @param {Observation} known
 * @returns {Support}
 */
export function support({ sunk }) {
  const kinds = sunk.flatMap((one, at) =>
    sunk
      .slice(0, at)
      .filter((other) => touches(one.squares, other.squares))
      .map((other) => ([one.ship, other.ship].includes("destroyer") ? "destroyer" : "others")),
  );
  return THEORIES.map(({ weight, fit, touch }, theory) => {
    // That count lets ships afloat overlap, so `fit` corrects it once for each pair of them.
    const standing = PRIORS[theory] * fit ** pairs(SHIPS.length - sunk.length);
    return [
      ...sunk.map(({ squares }) => weight(squares)),
      ...kinds.map((kind) => touch?.[kind] ?? 1),
    ].reduce((product, factor) => product * BigInt(factor), standing);
  });
}
