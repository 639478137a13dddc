// The picture on the front page: a real board, part of the way through a game.

import { createBoard } from "../board/board.js";

/** @type {(result: "miss" | "hit", squares: string) => { square: string, result: typeof result }[]} */
const answers = (result, squares) => squares.split(" ").map((square) => ({ square, result }));

/** @param {HTMLElement} element */
export function drawShowcase(element) {
  createBoard(element, { label: "An example game" }).draw({
    fleet: {
      carrier: "B2H",
      battleship: "I3V",
      cruiser: "B5V",
      submarine: "F9H",
      destroyer: "E6H",
    },
    shots: [
      ...answers("miss", "E4 G5 C9 H1 A4 D7 J8 G7 D6"),
      ...answers("hit", "E6"),
      { square: "F6", result: "sunk", ship: "destroyer", position: "E6H" },
      ...answers("hit", "I4 I5"),
    ],
  });
}
