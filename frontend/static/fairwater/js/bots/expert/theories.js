// The habits that Expert looks for, and how far the sunk ships bear each one out.

import { SIZE } from "../../rules/board.js";
import { SHIPS } from "../../rules/fleet.js";
import { POSITIONS } from "../positions.js";

/** @import { Observation } from "../../rules/observation.js" */

/** @typedef {(squares: number[]) => number} Weight */
/** @typedef {bigint[]} Support one number for each theory */

// Hundredths, for the top-left quarter of the board; the rest mirrors it. They are fitted to
// 56,837 players' fleets (github.com/cliambrown/battleship-data, MIT licence).
const POPULARITY = [
  [197, 121, 105, 98, 106],
  [121, 109, 100, 102, 94],
  [105, 100, 95, 90, 87],
  [98, 102, 90, 89, 85],
  [106, 94, 87, 85, 90],
];

/** @param {number} square */
const rowAndColumn = (square) => [Math.floor(square / SIZE), square % SIZE];

/** @param {number} square */
const inset = (square) => rowAndColumn(square).map((line) => Math.min(line, SIZE - 1 - line));

/** @type {(inside: (square: number) => boolean) => Weight} */
const within = (inside) => (squares) => Number(squares.every(inside));

const corners = [0, 4].flatMap((top) =>
  [0, 4].map((left) =>
    within((square) => {
      const [row, column] = rowAndColumn(square);
      return row >= top && row < top + 6 && column >= left && column < left + 6;
    }),
  ),
);
const anywhere = within(() => true);
const onRim = within((square) => inset(square).includes(0));
const inland = within((square) => !inset(square).includes(0));

/** @type {Weight} */
function likePlayers(squares) {
  const hundredths = squares.map(inset).map(([row, column]) => BigInt(POPULARITY[row][column]));
  return Number(hundredths.reduce((a, b) => a * b, 256n) / 100n ** BigInt(squares.length));
}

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
export function touches(squares, others) {
  const [top, left] = rowAndColumn(squares[0]);
  const [bottom, right] = rowAndColumn(squares[squares.length - 1]);
  return others.some((other) => {
    const [row, column] = rowAndColumn(other);
    const near = row >= top - 1 && row <= bottom + 1 && column >= left - 1 && column <= right + 1;
    return near && !squares.includes(other);
  });
}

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
