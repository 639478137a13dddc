// A board that any page can draw on. It is patched in place, so focus and animations survive.

import { html, svg } from "../dom.js";
import { COLUMNS, parseSquare, SIZE, SQUARES, squareName } from "../rules/board.js";
import { SHIPS, shipSquares } from "../rules/fleet.js";
import { observe } from "../rules/observation.js";
import { heatArt, seaArt, shipArt, shotArt, signArt } from "./art.js";
import { createGrid } from "./grid.js";

/** @import { Fleet, Ship, Shot } from "../rules/view.js" */

/**
 * All that a board shows.
 * @typedef {object} Scene
 * @property {Partial<Fleet> | null} [fleet] sunk ships are drawn from the shots even without it
 * @property {Pick<Shot, "square" | "result" | "ship" | "position">[]} [shots] at this board, in order
 * @property {number[] | null} [heat] a chance from 0 to 1 for each square
 * @property {number | null} [best] the square to mark as the best
 * @property {number | null} [aim] the square under the sights
 * @property {Ship | null} [selected]
 * @property {{ ship: Ship, position: string, fits: boolean } | null} [ghost] a ship being placed
 *
 * @typedef {[key: string, make: () => SVGElement]} Piece
 * @typedef {ReturnType<typeof createBoard>} Board
 */

/** A group that keeps the pieces it already has, and animates one that arrives alone. */
function createLayer() {
  const group = svg("g");
  /** @type {Map<string, SVGElement>} */
  const drawn = new Map();
  /** @param {Piece[]} pieces */
  function patch(pieces) {
    const wanted = new Map(pieces);
    for (const [key, node] of drawn) {
      if (!wanted.has(key) && drawn.delete(key)) node.remove();
    }
    const arrivals = [...wanted].filter(([key]) => !drawn.has(key));
    for (const [key, make] of arrivals) {
      const node = group.appendChild(make());
      node.classList.toggle("fresh", arrivals.length === 1);
      drawn.set(key, node);
    }
  }
  return { group, patch };
}

/** @type {(ship: Ship, position: string, look: string) => Piece} */
const shipPiece = (ship, position, look) => [
  `${ship} ${position} ${look}`,
  () => shipArt(ship, position, look),
];

/** @type {(square: number | null | undefined, sign: "latest" | "aim" | "best") => Piece[]} */
const signPieces = (square, sign) =>
  typeof square === "number" ? [[`${sign} ${square}`, () => signArt(square, sign)]] : [];

/**
 * Each layer's pieces from the bottom up, and the same in words for each square.
 * @param {Scene} scene
 */
function compose({ fleet, shots = [], heat, best, aim, selected, ghost }) {
  const words = SQUARES.map((square) => [squareName(square)]);
  /** @type {Piece[][]} */
  const [warmth, hulls, marks] = [[], [], []];
  let latest = null;

  const wrecked = observe(shots).sunk.flatMap(({ squares }) => squares);
  for (const { square: name, result } of shots) {
    const square = parseSquare(name) ?? 0;
    const answer = result === "miss" ? "miss" : "hit";
    const look = wrecked.includes(square) ? "spent" : answer;
    marks.push([`${name} ${look}`, () => shotArt(square, look)]);
    words[square].push(answer);
    latest = square;
  }
  for (const ship of SHIPS) {
    const wreck = shots.find((shot) => shot.ship === ship)?.position;
    const position = wreck ?? fleet?.[ship];
    if (!position) continue;
    hulls.push(shipPiece(ship, position, wreck ? "sunk" : ship === selected ? "selected" : ""));
    for (const square of shipSquares(ship, position) ?? []) {
      words[square].push(wreck ? `${ship} sunk` : ship);
    }
  }
  const hottest = Math.max(...(heat ?? []));
  for (const [square, chance] of (heat ?? []).entries()) {
    if (!chance) continue;
    warmth.push([
      `${square} ${chance / hottest}`,
      () => heatArt(square, (chance / hottest) ** 1.5),
    ]);
    words[square].push(`${Math.round(chance * 100)}% chance`);
  }
  if (typeof best === "number") words[best].push("best square");

  const signs = [
    ...signPieces(latest, "latest"),
    ...signPieces(best, "best"),
    ...signPieces(aim, "aim"),
  ];
  if (ghost)
    signs.push(shipPiece(ghost.ship, ghost.position, ghost.fits ? "ghost" : "ghost blocked"));
  return { pieces: [warmth, hulls, marks, signs], words };
}

/** @type {(kind: string, labels: string[]) => HTMLElement} */
const ruler = (kind, labels) =>
  html(
    "div",
    { class: kind, "aria-hidden": "true" },
    ...labels.map((text) => html("span", {}, text)),
  );

/**
 * Fill an element with an empty board as wide as itself.
 * @param {HTMLElement} element
 * @param {object} options
 * @param {string} options.label its name for a screen reader
 * @param {(square: number, event: MouseEvent | KeyboardEvent) => void} [options.onPick]
 */
export function createBoard(element, { label, onPick }) {
  const { grid, cells, focus } = createGrid(label, onPick);
  const layers = Array.from({ length: 4 }, createLayer);
  const art = svg("svg", { class: "board-art", viewBox: "0 0 100 100", "aria-hidden": "true" });
  art.append(...seaArt(), ...layers.map((layer) => layer.group));
  const rows = Array.from({ length: SIZE }, (_, row) => `${row + 1}`);
  const rulers = [ruler("board-columns", [...COLUMNS]), ruler("board-rows", rows)];
  element.classList.add("board");
  element.replaceChildren(html("div", { class: "board-frame" }, ...rulers, art, grid));

  /** @param {Scene} scene replaces whatever was drawn before */
  function draw(scene) {
    const { pieces, words } = compose(scene);
    for (const [depth, layer] of layers.entries()) layer.patch(pieces[depth]);
    for (const [square, cell] of cells.entries()) {
      const name = words[square].join(", ");
      if (cell.getAttribute("aria-label") !== name) cell.setAttribute("aria-label", name);
    }
  }

  draw({});
  return { grid, cells, focus, draw };
}
