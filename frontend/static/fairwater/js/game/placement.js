// The placement board and the dock beside it.

import { shipIcon } from "../board/art.js";
import { createBoard } from "../board/board.js";
import { find, html, setText } from "../dom.js";
import { LENGTHS, SHIPS } from "../rules/fleet.js";
import { randomFleet } from "../rules/random-fleet.js";
import { announce } from "./announce.js";
import { shipAt, squaresOf } from "./arrange.js";
import { followPointer, squareUnder } from "./pointer.js";
import { createShipyard, positionText } from "./shipyard.js";
import { capitalised, phaseOf } from "./words.js";

/** @import { Ship, View } from "../rules/view.js" */
/** @import { Session } from "./session.js" */

// Time for a confirmation to reach the server before it would place the ships itself.
const LAST_MOMENT_MS = 1500;

/** @param {Ship} ship */
const createBerth = (ship) =>
  html(
    "button",
    { type: "button", class: "berth" },
    shipIcon(ship),
    html("span", {}, capitalised(ship)),
    html("small"),
  );

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountPlacement(session) {
  const { state, clock } = session;
  const area = find("#placement");
  const draft = () =>
    state.outbox.fleet?.fleet ??
    state.outbox.draft?.fleet ??
    state.view.seats[state.view.you ?? 0].draft ??
    {};
  const yard = createShipyard({ draft, say, save });
  const { hand } = yard;
  const board = createBoard(find("#placement-board"), {
    label: "Your waters",
    onPick: yard.choose,
  });
  const berths = SHIPS.map(createBerth);
  find("#dock").append(...berths);

  /** Any ship still in the dock is placed at random. */
  const confirm = () => session.confirm(randomFleet(draft()));

  /** @type {Session["saveDraft"]} */
  function save(fleet) {
    if (!state.outbox.fleet) session.saveDraft(fleet);
  }

  /** @param {string} text */
  function say(text, refused = false) {
    setText(find("#placement-hint"), text);
    find("#placement-hint").classList.toggle("bad", refused);
    announce(text);
    draw();
  }

  /** @param {number | null} square */
  function pointAt(square) {
    hand.cursor = square;
    draw();
  }

  function draw() {
    const [fleet, ghost] = [draft(), yard.preview()];
    const lying = ghost ? { ...fleet, [ghost.ship]: undefined } : fleet;
    board.draw({ fleet: lying, ghost, selected: hand.held });
    const taken = SHIPS.flatMap((ship) => squaresOf(fleet, ship));
    for (const [square, cell] of board.cells.entries()) {
      cell.classList.toggle("grip", taken.includes(square));
    }
    for (const [index, ship] of SHIPS.entries()) {
      const [berth, position] = [berths[index], fleet[ship]];
      berth.setAttribute("aria-pressed", `${hand.held === ship}`);
      berth.classList.toggle("next", !hand.held && ship === yard.nextShip());
      berth.classList.toggle("placed", Boolean(position));
      setText(find("small", berth), position ? positionText(position) : `${LENGTHS[ship]} squares`);
    }
    const ready = SHIPS.every((ship) => fleet[ship]) && !state.outbox.fleet;
    find("#confirm").setAttribute("aria-disabled", `${!ready}`);
  }

  for (const [index, ship] of SHIPS.entries()) {
    berths[index].addEventListener("click", (event) => {
      yard.pickUp(ship);
      if (!event.detail) board.focus();
    });
  }
  for (const [square, cell] of board.cells.entries()) {
    cell.addEventListener("focus", () => cell.matches(":focus-visible") && pointAt(square));
  }
  board.grid.addEventListener("focusout", ({ relatedTarget }) => {
    if (!board.grid.contains(/** @type {Node} */ (relatedTarget))) pointAt(null);
  });
  followPointer(area, board.grid, {
    onMove: (square) => square !== hand.cursor && pointAt(square),
    onDrag(press) {
      const square = squareUnder(board.grid, press);
      const docked = SHIPS.find((_, index) =>
        berths[index].contains(/** @type {Node} */ (press.target)),
      );
      const ship = docked ?? shipAt(draft(), square);
      if (ship) yard.pickUp(ship, square === null ? 0 : squaresOf(draft(), ship).indexOf(square));
      return Boolean(ship);
    },
    onDrop(square) {
      if (square !== null) yard.choose(square);
      yard.letGo();
      draw();
    },
  });
  board.grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A finger that rests before it drags is not asking for a turn.
    if (/** @type {PointerEvent} */ (event).pointerType !== "touch") yard.turn();
  });
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (area.hidden || ctrlKey || metaKey || altKey) return;
    if (key.toLowerCase() === "r") yard.turn();
    if (key === "Escape" && hand.held) {
      yard.letGo();
      say("Put back.");
    }
  });

  /** @type {(selector: string, fleet: () => ReturnType<typeof draft>, text: string) => void} */
  const replaceOnClick = (selector, fleet, text) =>
    find(selector).addEventListener("click", () => {
      yard.letGo();
      save(fleet());
      say(text);
    });
  replaceOnClick("#randomise", randomFleet, "Placed at random. Move any ship, or confirm.");
  replaceOnClick("#clear", () => ({}), "The board is clear.");
  find("#rotate").addEventListener("click", yard.turn);
  find("#confirm").addEventListener("click", () => {
    const missing = SHIPS.filter((ship) => !draft()[ship]);
    if (missing.length) say(`Still to place: ${missing.join(", ")}.`, true);
    else confirm();
  });

  return (view) => {
    area.hidden = phaseOf(view) !== "placing";
    if (area.hidden) return;
    draw();
    const lastMoment = view.deadline && clock.msUntil(view.deadline) < LAST_MOMENT_MS;
    const certain = clock.isFresh() && state.link === "live";
    if (lastMoment && certain) confirm();
  };
}
