// The part of a board that takes input: an ARIA grid with one tab stop.

import { html } from "../lib/dom.js";
import { COLUMNS, SIZE, SQUARES, squareName } from "../rules/board.js";
import { latinKey } from "./typing.js";

/**
 * Where a key takes the cursor: the arrows, or a square's name as it is typed.
 * @param {number} square
 * @param {string} key
 * @returns {number | null}
 */
export function squareAfterKey(square, key) {
  const [column, row] = [square % SIZE, Math.floor(square / SIZE)];
  const last = SIZE - 1;
  /** @type {Record<string, number[]>} */
  const moves = {
    ArrowLeft: [Math.max(column - 1, 0), row],
    ArrowRight: [Math.min(column + 1, last), row],
    ArrowUp: [column, Math.max(row - 1, 0)],
    ArrowDown: [column, Math.min(row + 1, last)],
    Home: [0, row],
    End: [last, row],
    PageUp: [column, 0],
    PageDown: [column, last],
  };
  let move = moves[key];
  if (/^[a-j]$/i.test(key)) move = [COLUMNS.indexOf(key.toUpperCase()), row];
  // "10" arrives as 1 and then 0, so 0 stands for the last row.
  if (/^\d$/.test(key)) move = [column, (Number(key) + last) % SIZE];
  return move ? move[1] * SIZE + move[0] : null;
}

/**
 * @param {string} label
 * @param {(square: number, event: MouseEvent | KeyboardEvent) => void} [onPick]
 */
export function createGrid(label, onPick) {
  const cells = SQUARES.map((square) =>
    html("div", { role: "gridcell", tabindex: square ? -1 : 0, "data-square": squareName(square) }),
  );
  const rows = Array.from({ length: SIZE }, (_, row) =>
    html("div", { role: "row" }, ...cells.slice(row * SIZE, (row + 1) * SIZE)),
  );
  const grid = html("div", { class: "board-grid", role: "grid", "aria-label": label }, ...rows);
  let cursor = 0;

  for (const [square, cell] of cells.entries()) {
    cell.addEventListener("click", (event) => onPick?.(square, event));
    cell.addEventListener("focus", () => {
      cells[cursor].tabIndex = -1;
      cell.tabIndex = 0;
      cursor = square;
    });
  }

  grid.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = squareAfterKey(cursor, latinKey(event));
    if (next !== null) cells[next].focus();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) onPick?.(cursor, event);
    event.preventDefault();
  });

  return { grid, cells, focus: () => cells[cursor].focus({ preventScroll: true }) };
}
