// Hovering and dragging over the placement board, by mouse, pen or finger alike.

import { SIZE } from "../../rules/board.js";

const DRAG_PX = 8;

/** @type {(grid: HTMLElement, event: MouseEvent) => number | null} */
export function squareUnder(grid, { clientX, clientY }) {
  const { left, top, width, height } = grid.getBoundingClientRect();
  const [x, y] = [(clientX - left) / width, (clientY - top) / height];
  const inside = x >= 0 && x < 1 && y >= 0 && y < 1;
  return inside ? Math.floor(y * SIZE) * SIZE + Math.floor(x * SIZE) : null;
}

/**
 * @param {HTMLElement} area where a press may begin
 * @param {HTMLElement} grid
 * @param {object} handlers
 * @param {(square: number | null) => void} handlers.onMove
 * @param {(press: PointerEvent) => boolean} handlers.onDrag whether the press took hold of a ship
 * @param {(square: number | null) => void} handlers.onDrop
 */
export function followPointer(area, grid, { onMove, onDrag, onDrop }) {
  /** @type {PointerEvent | null} */
  let press = null;
  let dragging = false;
  let dropped = false;

  area.addEventListener("pointerdown", (event) => {
    press = event.button === 0 && event.isPrimary ? event : null;
    dropped = false;
  });
  addEventListener("pointermove", (event) => {
    if (area.hidden || !event.isPrimary) return;
    if (press && Math.hypot(event.x - press.x, event.y - press.y) > DRAG_PX) {
      dragging = onDrag(press);
      press = null;
    }
    if (dragging || event.pointerType !== "touch") onMove(squareUnder(grid, event));
  });

  /** @param {PointerEvent} event */
  function release(event) {
    press = null;
    if (!dragging) return;
    [dragging, dropped] = [false, true];
    onDrop(event.type === "pointerup" ? squareUnder(grid, event) : null);
    if (event.pointerType === "touch") onMove(null);
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  // A short drag ends in a click as well, which would pick the ship up again.
  area.addEventListener(
    "click",
    (event) => dropped && event.detail && event.stopPropagation(),
    true,
  );
}
