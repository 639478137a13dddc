// The placement board and the controls beside it.

import { createBoard } from "../../board/board.js";
import { latinKey } from "../../board/typing.js";
import { announce } from "../../lib/announce.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { capitalised, kindName, nameList } from "../../lib/names.js";
import { phaseOf } from "../../rules/phase.js";
import { randomFleet } from "../../rules/random-fleet.js";
import { rulesetOf, shipsOf } from "../../rules/rulesets.js";
import { forbiddenSquares, shipAt, squaresOf } from "./arrange.js";
import { createDraftEditor } from "./draft-editor.js";
import { followPointer, squareUnder } from "./pointer.js";
import { createShipPicker } from "./ship-picker.js";
import { nextStepText } from "./words.js";

/** @import { Fleet, View } from "../../rules/view.js" */
/** @import { Conflict } from "./arrange.js" */
/** @import { Session } from "../../seat/session.js" */

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountPlacement(session) {
  const { draft, isLocked } = session;
  const ruleset = rulesetOf(session.state.view);
  const ships = shipsOf(ruleset);
  const area = find("#placement");
  const editor = createDraftEditor(ruleset, { draft, say, save: session.saveDraft });
  const { state } = editor;
  const picker = createShipPicker(find("#dock"), ruleset);
  const board = createBoard(find("#placement-board"), { label: gettext("Your board"), onPick });
  let lastPicked = -1;
  /** @type {{ text: string, refusal?: Partial<Conflict> }} */
  let hint = { text: "" };

  // Once the server has the fleet, this board is gone.
  const lockedText = () =>
    gettext("Waiting for the server to confirm. Your ships cannot move now.");

  /** Whether the draft may still change. If it may not, the player is told why. */
  function editable() {
    if (isLocked()) say(lockedText(), {});
    return !isLocked();
  }

  /** @type {(square: number, event: UIEvent) => void} */
  function onPick(square, { detail }) {
    // The second half of a double click would pick up the ship that the first put down.
    const repeated = detail > 1 && square === lastPicked;
    lastPicked = square;
    if (!repeated && editable()) editor.choose(square);
  }

  /** @type {(text: string, refusal?: Partial<Conflict>) => void} */
  function say(text, refusal) {
    hint = { text: capitalised(text), refusal }; // in some languages a ship's name comes first
    announce(hint.text);
    draw();
  }

  /** @param {number | null} square */
  function pointAt(square) {
    state.cursor = square;
    draw();
  }

  function draw() {
    const [fleet, locked, next] = [draft(), isLocked(), editor.nextShip()];
    if (locked) editor.release();
    const [ghost, rotatable] = locked ? [] : [editor.preview(), editor.shipToRotate()];
    board.draw({
      ruleset,
      ghost,
      fleet: ghost ? { ...fleet, [ghost.ship]: undefined } : fleet,
      forbidden: forbiddenSquares({ ...fleet, [state.held ?? ""]: undefined }, ruleset),
      selected: rotatable,
      obstacle: ghost ? ghost.obstacle : hint.refusal?.ship,
    });
    const taken = ships.flatMap((ship) => squaresOf(fleet, ship, ruleset));
    for (const [square, cell] of board.cells.entries()) {
      cell.classList.toggle("draggable", taken.includes(square));
    }
    picker.draw(fleet, state.held, next, state.direction);
    area.classList.toggle("locked", locked);
    setText(
      find("#placement-hint"),
      locked ? lockedText() : hint.text || capitalised(nextStepText(fleet, ruleset)),
    );
    find("#placement-hint").classList.toggle("bad", Boolean(hint.refusal));
    const turns = rotatable && ruleset.ships[rotatable] > 1;
    setText(find("#rotate small"), turns ? kindName(rotatable) : "");
    find("#confirm").setAttribute("aria-disabled", `${locked || Boolean(next)}`);
  }

  function confirm() {
    const missing = new Set(ships.filter((ship) => !draft()[ship]).map(kindName));
    if (!missing.size) return session.confirm(/** @type {Fleet} */ (draft()));
    say(gettext("Still to place: %(ships)s.", { ships: nameList([...missing]) }), {});
  }

  /** @type {Record<string, (event: MouseEvent) => void>} */
  const clicks = {
    "#dock"({ target, detail }) {
      const ship = picker.shipFor(target, draft(), state.held);
      if (ship) editor.pickUp(ship);
      if (ship && !detail) board.focus();
    },
    "#rotate": editor.rotate,
    "#randomise": () =>
      editor.replace(
        randomFleet({}, ruleset),
        gettext("Placed at random. Move any ship, or confirm."),
      ),
    "#clear": () => editor.replace({}, gettext("The board is clear.")),
    "#confirm": confirm,
  };
  for (const [selector, act] of Object.entries(clicks)) {
    find(selector).addEventListener("click", (event) => editable() && act(event));
  }

  for (const [square, cell] of board.cells.entries()) {
    cell.addEventListener("focus", () => cell.matches(":focus-visible") && pointAt(square));
  }
  board.grid.addEventListener("focusout", ({ relatedTarget }) => {
    if (!board.grid.contains(/** @type {Node} */ (relatedTarget))) pointAt(null);
  });
  followPointer(area, board.grid, {
    onMove: (square) => square !== state.cursor && pointAt(square),
    onDrag(press) {
      const square = squareUnder(board.grid, press);
      const ship = picker.shipFor(press.target, draft(), null) ?? shipAt(draft(), square, ruleset);
      if (!ship || !editable()) return false;
      editor.pickUp(ship, square === null ? 0 : squaresOf(draft(), ship, ruleset).indexOf(square));
      return true;
    },
    onDrop(square) {
      if (square === null) hint = { text: "" };
      else if (editable()) editor.choose(square);
      editor.release();
      draw();
    },
  });
  board.grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A finger that rests before it drags is not asking for a turn.
    if (/** @type {PointerEvent} */ (event).pointerType !== "touch" && editable()) editor.rotate();
  });
  addEventListener("keydown", (event) => {
    if (area.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    if (latinKey(event).toUpperCase() === "R" && editable()) editor.rotate();
    if (event.key === "Escape" && state.held) {
      editor.release();
      say(gettext("The ship is put back."));
    }
  });

  return (view) => {
    area.hidden = phaseOf(view) !== "placing";
    find("#placement-clock").hidden =
      !(view.deadline && view.rules.placement_seconds) || isLocked();
    if (!area.hidden) draw();
  };
}
