// A board that any page can draw on. It is patched in place, so focus and animations survive.

import { html, svg } from "../lib/dom.js";
import { COLUMNS, SIZE } from "../rules/board.js";
import { seaArt } from "./art.js";
import { createGrid } from "./grid.js";
import { compose } from "./scene.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./scene.js").Piece} Piece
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
  const layers = Array.from({ length: 5 }, createLayer);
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
