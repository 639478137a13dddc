// The habits of placing a fleet that expert/1 knows, each as a weight for every position.

import { SIZE } from "../../../rules/board.js";

/** @typedef {(squares: number[]) => number} Weight */

/** @param {number} square */
const rowAndColumn = (square) => [Math.floor(square / SIZE), square % SIZE];

/**
 * How many rows, and how many columns, lie between a square and the nearer edge.
 * @param {number} square
 */
const inset = (square) => rowAndColumn(square).map((line) => Math.min(line, SIZE - 1 - line));

/** @type {(inside: (square: number) => boolean) => Weight} */
const within = (inside) => (squares) => Number(squares.every(inside));

export const anywhere = within(() => true);
export const onRim = within((square) => inset(square).includes(0));
export const inland = within((square) => !inset(square).includes(0));

export const corners = [0, 4].flatMap((top) =>
  [0, 4].map((left) =>
    within((square) => {
      const [row, column] = rowAndColumn(square);
      return row >= top && row < top + 6 && column >= left && column < left + 6;
    }),
  ),
);

/**
 * Within this many lines of the top, the bottom, the left and the right.
 * @param {number} depth
 */
export const sides = (depth) =>
  [0, 1].flatMap((axis) => [
    within((square) => rowAndColumn(square)[axis] < depth),
    within((square) => rowAndColumn(square)[axis] >= SIZE - depth),
  ]);

/** @type {(place: Weight, times: number) => Weight} */
export const longShipsFavour = (place, times) => (squares) =>
  squares.length > 1 && place(squares) ? times : 1;

// Hundredths, for the top-left quarter of the board; the rest mirrors it. They are fitted to
// 56,837 players' fleets (github.com/cliambrown/battleship-data, MIT licence).
const POPULARITY = [
  [197, 121, 105, 98, 106],
  [121, 109, 100, 102, 94],
  [105, 100, 95, 90, 87],
  [98, 102, 90, 89, 85],
  [106, 94, 87, 85, 90],
];

/** @type {Weight} */
export function likePlayers(squares) {
  const hundredths = squares.map(inset).map(([row, column]) => BigInt(POPULARITY[row][column]));
  return Number(hundredths.reduce((a, b) => a * b, 256n) / 100n ** BigInt(squares.length));
}
