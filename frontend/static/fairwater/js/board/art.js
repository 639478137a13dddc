// Everything drawn on a board, ten units to a square. Ships are seen from above, bow to the right.

import { svg } from "../lib/dom.js";
import { kindOf } from "../lib/names.js";
import { parseSquare, SIZE } from "../rules/board.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Ship } from "../rules/view.js" */

/** @type {(x: number, radius: number) => string} */
const turret = (x, radius) =>
  `M${x - radius} 5a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** @type {Record<string, { squares: number, hull: string, deck: string, details: string }>} */
const SILHOUETTES = {
  carrier: {
    squares: 5,
    hull: "M1.4 2.6H9l2.5-1.5H33l3 1.6 12.6.7v3.4L36 7.5l-2.5 1.4H12L9.5 7.6H1.4z",
    deck: "M20 6.5h9v1.8h-9zM39 4.2l2.6.9-2.6.9.6-.9zM43.4 4.2l2.6.9-2.6.9.6-.9z",
    details: "M3.5 5.5l3-.26m2.5-.22 3-.26m2.5-.22 3-.26m2.5-.22 3-.26m2.5-.22 3-.26M22.5 7.4h4",
  },
  battleship: {
    squares: 4,
    hull: "M1.2 5C1.2 2.6 6 1.4 13 1.4h8C29 1.4 35 3 39 5c-4 2-10 3.6-18 3.6h-8C6 8.6 1.2 7.4 1.2 5z",
    deck: `M12.5 3.2h8l1.5 1v1.6l-1.5 1h-8z${turret(8.8, 1.7)}${turret(25, 1.7)}${turret(31, 1.4)}`,
    details: `M7.2 4.4H4.2m3 1.2h-3M26.6 4.4h2.2m-2.2 1.2h2.2M32.4 4.5h2.4m-2.4 1h2.4M19.5 4v2${turret(15.5, 0.9)}`,
  },
  cruiser: {
    squares: 3,
    hull: "M1.4 3.2Q6 2 12 2h4q8 0 13 3-5 3-13 3h-4Q6 8 1.4 6.8z",
    deck: `M9.5 3.6H17L18.5 5 17 6.4H9.5z${turret(6.4, 1.2)}${turret(21.5, 1.2)}`,
    details: "M5.2 5H3M22.7 5h2.6M11.8 4.5v1m2.4-1v1",
  },
  submarine: {
    squares: 3,
    hull: "M1.2 5 2 4.6V2.2h1.4l1.4 1.9Q9 2.7 14 2.7h10c6.4 0 6.4 4.6 0 4.6H14Q9 7.3 4.8 5.9L3.4 7.8H2V5.4z",
    deck: "M18.3 1.7h1.3v6.6h-1.3zM14.5 5q2-1.2 5.5-1.1c2 0 2 2.2 0 2.2q-3.5.1-5.5-1.1z",
    details: "M7 5h5.5M24 5h2",
  },
  destroyer: {
    squares: 2,
    hull: "M1.4 3.2 4 2.4h7q4.5.2 8 2.6-3.5 2.4-8 2.6H4l-2.6-.8z",
    deck: `M6 3.8h3.8l1 1.2-1 1.2H6z${turret(13.2, 0.95)}`,
    details: "M14.2 5h1.9M3 4.3h1.4M3 5.7h1.4",
  },
  boat: {
    squares: 1,
    hull: "M1.1 2.9 2 2.4h2.6Q7.4 2.7 9.2 5 7.4 7.3 4.6 7.6H2l-.9-.5z",
    deck: "M3.1 3.8h2.2L6.2 5l-.9 1.2H3.1z",
    details: "M7 5h.9M2.1 4.2v1.6",
  },
};

const BURST = Array.from({ length: 16 }, (_, point) => {
  const [angle, reach] = [
    0.3 + (point * Math.PI) / 8,
    point % 2 ? 1.8 : [4.2, 3.1, 3.9, 3.4][(point % 8) / 2],
  ];
  return `${(reach * Math.cos(angle)).toFixed(2)},${(reach * Math.sin(angle)).toFixed(2)}`;
}).join(" ");

const SIGNS = {
  latest: "M-4.4-2.2v-2.2h2.2m4.4 0h2.2v2.2m0 4.4v2.2h-2.2m-4.4 0h-2.2v-2.2",
  aim: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0M0-4.5v2.8m0 3.4v2.8M-4.5 0h2.8m3.4 0h2.8",
  pending: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  best: "M0-3.6 3.6 0 0 3.6-3.6 0z",
};

/** @type {(square: number, ...shapes: SVGElement[]) => SVGElement} */
function centredOn(square, ...shapes) {
  const [x, y] = [square % SIZE, Math.floor(square / SIZE)].map((index) => index * 10 + 5);
  return svg("g", { transform: `translate(${x} ${y})` }, ...shapes);
}

/**
 * A ship of another kind or length than was drawn is stretched to fit.
 * @type {(ship: Ship, length: number, look: string) => SVGElement}
 */
function silhouette(ship, length, look) {
  const { squares, ...parts } = SILHOUETTES[kindOf(ship)] ?? SILHOUETTES.cruiser;
  const transform = `scale(${length / squares} 1)`;
  const paths = Object.entries(parts).map(([part, d]) =>
    svg("path", { class: part, d, transform }),
  );
  return svg("g", { class: `ship ${look}`, "data-ship": ship }, ...paths);
}

/**
 * A ship by itself, for lists.
 * @param {Ship} ship
 * @param {Ruleset} ruleset
 */
export const shipIcon = (ship, { ships }) =>
  svg(
    "svg",
    { viewBox: `0 0 ${ships[ship] * 10} 10`, "aria-hidden": "true" },
    silhouette(ship, ships[ship], ""),
  );

/** @type {(ship: Ship, position: string, look: string, ruleset: Ruleset) => SVGElement} */
export function shipArt(ship, position, look, { ships }) {
  const transform = `rotate(${position.endsWith("V") ? 90 : 0}) translate(-5 -5)`;
  const start = parseSquare(position.slice(0, -1)) ?? 0;
  return centredOn(start, svg("g", { transform }, silhouette(ship, ships[ship], look)));
}

/** @type {(square: number, look: "miss" | "hit" | "sunk-hit") => SVGElement} */
export function shotArt(square, look) {
  const shapes =
    look === "miss"
      ? [svg("circle", { class: "peg", r: 1.5 })]
      : [
          svg("polygon", { class: "burst", points: BURST }),
          svg("circle", { class: "burst-core", r: 0.9 }),
        ];
  const ripple = svg("circle", { class: "ripple", r: 4 });
  return centredOn(square, ripple, svg("g", { class: look }, ...shapes));
}

/**
 * A square where the rules allow no ship.
 * @param {number} square
 */
export const ruledOutArt = (square) =>
  centredOn(
    square,
    svg("path", { class: "ruled-out", d: "M-5-5H5V5H-5z" }),
    svg("path", { class: "ruled-out-mark", d: "M-1-1 1 1M1-1-1 1" }),
  );

/** @type {(square: number, sign: keyof typeof SIGNS) => SVGElement} */
export const signArt = (square, sign) =>
  centredOn(square, svg("path", { class: sign, d: SIGNS[sign] }));

/** @type {(square: number, strength: number) => SVGElement} */
export const heatArt = (square, strength) =>
  centredOn(square, svg("path", { class: "heat", d: "M-5-5H5V5H-5z", opacity: 0.9 * strength }));

/** The empty board: depth contours, a compass rose and the grid. */
export function seaArt() {
  const contours =
    "M0 22C14 26 19 12 31 9S44 3 45 0M0 33C18 38 25 22 38 19S56 8 58 0M0 46C22 51 33 33 47 30S70 14 73 0" +
    "M100 58C86 55 82 70 70 75S55 90 54 100M100 71C90 68 87 79 79 83S69 94 69 100";
  const lines = Array.from({ length: SIZE - 1 }, (_, line) => (line + 1) * 10);
  return [
    svg("path", { class: "contours", d: contours }),
    svg("path", {
      class: "compass",
      d: "M20 65l2.4 12.6L35 80l-12.6 2.4L20 95l-2.4-12.6L5 80l12.6-2.4z",
    }),
    svg("path", { class: "compass", d: "M27 73l-4 7 4 7-7-4-7 4 4-7-4-7 7 4z" }),
    svg("path", { class: "grid-lines", d: lines.map((at) => `M${at} 0v100M0 ${at}h100`).join("") }),
  ];
}
