// One side's board, with its name, its ships still afloat and the last shot that fell on it.

import { shipIcon } from "../board/art.js";
import { createBoard } from "../board/board.js";
import { find, html, setText } from "../dom.js";
import { SHIPS } from "../rules/fleet.js";
import { tally } from "./tally.js";
import { outcome, whose } from "./words.js";

/** @import { Scene } from "../board/board.js" */
/** @import { View } from "../rules/view.js" */

/**
 * @param {HTMLElement} section
 * @param {(square: number, event: MouseEvent | KeyboardEvent) => void} [onPick]
 */
export function createWaters(section, onPick) {
  const board = createBoard(find(".chart", section), { label: "Waters", onPick });
  const icons = SHIPS.map((ship) => html("span", { class: ship }, shipIcon(ship)));
  const roster = find(".afloat", section);
  roster.append(...icons);

  /**
   * @param {View} view
   * @param {number} seat whose ships lie here
   * @param {Scene} extras
   */
  function draw(view, seat, extras) {
    const { shots, sunk, streak } = tally(view.shots, 1 - seat);
    const title = `${whose(view, seat)} waters`;
    const fleet = seat === view.you || view.status === "finished" ? view.seats[seat].fleet : null;
    board.draw({ fleet, shots, ...extras });
    board.grid.setAttribute("aria-label", title);
    setText(find("h2", section), title);
    section.classList.toggle("under-fire", view.turn === 1 - seat);

    const afloat = SHIPS.filter((ship) => !sunk.includes(ship));
    roster.setAttribute("aria-label", `Afloat: ${afloat.join(", ") || "none"}`);
    for (const [index, ship] of SHIPS.entries()) {
      icons[index].classList.toggle("lost", sunk.includes(ship));
    }
    const last = shots.at(-1);
    setText(
      find("dt", section),
      `${seat === view.you ? "Their" : whose(view, 1 - seat)} last shot`,
    );
    setText(find(".last-shot", section), last ? `${last.square}, ${outcome(last)}` : "None yet");
    setText(find(".streak", section), `${streak}`);
  }

  return draw;
}
