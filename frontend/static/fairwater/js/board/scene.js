// What a board shows, turned into pieces to draw and into words for each square.

import { gettext, pgettext } from "../lib/i18n.js";
import { kindName, shipName } from "../lib/names.js";
import { parseSquare, SQUARES, squareName } from "../rules/board.js";
import { shipSquares } from "../rules/fleet.js";
import { observe, ruledOut } from "../rules/observation.js";
import { CLASSIC, shipsOf } from "../rules/rulesets.js";
import { heatArt, ruledOutArt, shipArt, shotArt, signArt } from "./art.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Fleet, Ship, Shot } from "../rules/view.js" */

/**
 * @typedef {object} Scene
 * @property {Ruleset} [ruleset] classic if left out
 * @property {Partial<Fleet> | null} [fleet] sunk ships are drawn from the shots even without it
 * @property {Pick<Shot, "square" | "result" | "ship" | "position">[]} [shots] at this board, in order
 * @property {number[] | null} [heat] a value from 0 to 1 for each square
 * @property {(square: number, value: number) => string} [heatLabel] if the heat is not a chance
 * @property {number | null} [best] the square to mark as the best
 * @property {number | null} [aim] the square being aimed at
 * @property {number | null} [pending] the square of a shot that has no answer
 * @property {number[]} [queued] more such squares
 * @property {Map<number, Ship>} [forbidden] squares too near a ship for another to be placed
 * @property {Ship | null} [selected]
 * @property {Ship | null} [obstacle] the ship that is in another's way
 * @property {{ ship: Ship, position: string, fits: boolean } | null} [ghost] a ship being placed
 *
 * @typedef {[key: string, make: () => SVGElement]} Piece
 * @typedef {(square: number, text: string) => void} Describe
 */

/** @type {(ship: Ship, position: string, look: string, ruleset: Ruleset) => Piece} */
const shipPiece = (ship, position, look, ruleset) => [
  `${ship} ${position} ${look}`,
  () => shipArt(ship, position, look, ruleset),
];

/** @type {(square: number, value: number) => string} */
const chanceLabel = (_, value) =>
  gettext("%(percent)s%% chance", { percent: Math.round(value * 100) });

/** @type {(scene: Scene, describe: Describe) => Piece[]} */
function shotPieces({ shots = [], ruleset }, describe) {
  const sunk = observe(shots, ruleset).sunk.flatMap(({ squares }) => squares);
  return shots.map(({ square: name, result }) => {
    const square = parseSquare(name) ?? 0;
    const missed = result === "miss";
    const look = missed ? "miss" : sunk.includes(square) ? "sunk-hit" : "hit";
    describe(square, missed ? pgettext("square", "miss") : pgettext("square", "hit"));
    return [`${name} ${look}`, () => shotArt(square, look)];
  });
}

/** @type {(scene: Scene, describe: Describe) => Piece[]} */
function shipPieces({ fleet, shots = [], ruleset = CLASSIC, selected, obstacle }, describe) {
  return shipsOf(ruleset).flatMap((ship) => {
    const sunkAt = shots.find((shot) => shot.ship === ship)?.position;
    const position = sunkAt ?? fleet?.[ship];
    if (!position) return [];
    const text = sunkAt ? gettext("%(ship)s sunk", { ship: kindName(ship) }) : shipName(ship);
    for (const square of shipSquares(ship, position, ruleset) ?? []) describe(square, text);
    const look = ship === obstacle ? "obstacle" : ship === selected ? "selected" : "";
    return [shipPiece(ship, position, sunkAt ? "sunk" : look, ruleset)];
  });
}

/** @type {(scene: Scene, describe: Describe) => Piece[]} */
function ruledOutPieces({ shots = [], ruleset, forbidden = new Map() }, describe) {
  const empty = ruledOut(observe(shots, ruleset));
  for (const square of empty) describe(square, gettext("empty, next to a sunk ship"));
  for (const [square, ship] of forbidden) {
    describe(square, gettext("too close to the %(ship)s", { ship: kindName(ship) }));
  }
  return [...empty, ...forbidden.keys()].map((square) => [`${square}`, () => ruledOutArt(square)]);
}

/** @type {(scene: Scene, describe: Describe) => Piece[]} */
function heatPieces({ heat, heatLabel = chanceLabel }, describe) {
  const hottest = Math.max(...(heat ?? []));
  return (heat ?? []).flatMap((value, square) => {
    if (!value) return [];
    describe(square, heatLabel(square, value));
    return [[`${square} ${value / hottest}`, () => heatArt(square, (value / hottest) ** 1.5)]];
  });
}

/** @type {(scene: Scene, describe: Describe) => Piece[]} */
function signPieces(scene, describe) {
  const { shots = [], best, aim, pending, queued = [], ghost, ruleset = CLASSIC } = scene;
  if (typeof best === "number") describe(best, gettext("best square"));
  if (typeof pending === "number") describe(pending, gettext("fired at, no answer"));
  const squares = { latest: parseSquare(shots.at(-1)?.square ?? ""), best, aim, pending };
  /** @type {Piece[]} */
  const signs = /** @type {const} */ (["latest", "best", "aim", "pending"]).flatMap((sign) => {
    const square = squares[sign];
    return typeof square === "number" ? [[`${sign} ${square}`, () => signArt(square, sign)]] : [];
  });
  for (const square of queued) {
    describe(square, gettext("fired at, no answer"));
    signs.push([`pending ${square}`, () => signArt(square, "pending")]);
  }
  if (!ghost) return signs;
  const look = ghost.fits ? "ghost" : "ghost blocked";
  return [...signs, shipPiece(ghost.ship, ghost.position, look, ruleset)];
}

/**
 * Each layer's pieces from the bottom up, and the same in words for each square.
 * @param {Scene} scene
 */
export function compose(scene) {
  const words = SQUARES.map((square) => [squareName(square)]);
  const [shots, ships, water, heat, signs] = [
    shotPieces,
    shipPieces,
    ruledOutPieces,
    heatPieces,
    signPieces,
  ].map((piecesOf) => piecesOf(scene, (square, text) => words[square].push(text)));
  return { pieces: [water, heat, ships, shots, signs], words };
}
