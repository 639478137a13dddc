// What taps, keys and drags do to a draft. The draft itself belongs to the session.

import { gettext } from "../../lib/i18n.js";
import { kindName } from "../../lib/names.js";
import { squareName } from "../../rules/board.js";
import { tidyPosition } from "../../rules/fleet.js";
import { shipsOf } from "../../rules/rulesets.js";
import { conflictAt, directionOf, nudged, otherDirection, shipAt, startOf } from "./arrange.js";
import { cannotGoText, cannotRotateText, nextStepText, placedText, selectedText } from "./words.js";

/** @import { Ruleset } from "../../rules/rulesets.js" */
/** @import { Fleet, Ship } from "../../rules/view.js" */
/** @import { Conflict, Direction } from "./arrange.js" */

/**
 * @param {Ruleset} ruleset
 * @param {object} page
 * @param {() => Partial<Fleet>} page.draft
 * @param {(draft: Partial<Fleet>) => void} page.save
 * @param {(text: string, refusal?: Partial<Conflict>) => void} page.say
 */
export function createDraftEditor(ruleset, { draft, save, say }) {
  const [ships, lengths] = [shipsOf(ruleset), ruleset.ships];
  const state = {
    /** A ship picked up keeps its place in the draft until it is put down elsewhere. */
    held: /** @type {Ship | null} */ (null),
    /** Which of its squares is held, during a drag. */
    offset: /** @type {number | null} */ (null),
    direction: /** @type {Direction} */ ("H"),
    cursor: /** @type {number | null} */ (null),
    /** The ship that the hint is about. */
    latest: /** @type {Ship | null} */ (null),
  };

  const nextShip = () => ships.find((ship) => !draft()[ship]);

  const shipAtCursor = () => shipAt(draft(), state.cursor, ruleset);

  /** The ship in hand, else the one pointed at, else the one that the hint is about. */
  function shipToRotate() {
    const pointed = state.cursor === null ? undefined : (shipAtCursor() ?? nextShip());
    return state.held ?? pointed ?? state.latest ?? nextShip();
  }

  /** @type {(ship: Ship, square: number) => string} */
  function positionAt(ship, square) {
    const { direction, offset } = state;
    const position =
      offset === null
        ? `${squareName(square)}${direction}`
        : nudged(lengths[ship], square, direction, offset);
    return tidyPosition(ship, position, ruleset);
  }

  /** @type {(ship: Ship, position: string) => void} */
  function put(ship, position) {
    save({ ...draft(), [ship]: position });
    const then = state.held
      ? gettext("Choose a square to move it.")
      : nextStepText(draft(), ruleset, lengths[ship] > 1);
    say(`${placedText(ship, position, lengths[ship])} ${then}`);
  }

  /** @type {(ship: Ship, offset?: number | null) => void} */
  function pickUp(ship, offset = null) {
    const position = draft()[ship];
    Object.assign(state, { held: ship, latest: ship, offset });
    if (position) state.direction = directionOf(position);
    say(selectedText(ship, state.direction, lengths[ship]));
  }

  const release = () => Object.assign(state, { held: null, offset: null });

  /**
   * With nothing in hand, an empty square takes the next ship that has no place yet.
   * @param {number} square
   */
  function choose(square) {
    const { held, offset } = state;
    const there = shipAt(draft(), square, ruleset);
    // Tapping one ship on the board and then another is a change of mind, not a collision.
    const swapping = held && held !== there && draft()[held] && offset === null;
    if (there && (!held || swapping)) return pickUp(there);
    const ship = held ?? nextShip();
    if (!ship) return say(nextStepText(draft(), ruleset));
    state.latest = ship;
    const position = positionAt(ship, square);
    const conflict = conflictAt(draft(), ship, position, ruleset);
    if (conflict) return say(cannotGoText(ship, squareName(square), conflict, draft()), conflict);
    release();
    put(ship, position);
  }

  function rotate() {
    const ship = shipToRotate();
    if (!ship) return say(gettext("Choose a ship first, then rotate it."));
    state.latest = ship;
    if (lengths[ship] === 1) {
      return say(
        gettext("The %(ship)s is one square, so it does not turn.", { ship: kindName(ship) }),
      );
    }
    const position = draft()[ship];
    if (!position || (state.held && state.cursor !== null)) {
      state.direction = otherDirection(state.direction);
      return say(selectedText(ship, state.direction, lengths[ship]));
    }
    // With no preview to turn, a ship on the board turns where it lies.
    const turned = nudged(lengths[ship], startOf(position), otherDirection(directionOf(position)));
    const conflict = conflictAt(draft(), ship, turned, ruleset);
    if (conflict) return say(cannotRotateText(ship, conflict, draft()), conflict);
    if (state.held) state.direction = directionOf(turned);
    put(ship, turned);
  }

  /** Where a ship would land if the square under the cursor were chosen. */
  function preview() {
    const ship = state.held ?? (shipAtCursor() ? undefined : nextShip());
    if (!ship || state.cursor === null) return null;
    const position = positionAt(ship, state.cursor);
    const conflict = conflictAt(draft(), ship, position, ruleset);
    return { ship, position, fits: !conflict, obstacle: conflict?.ship };
  }

  /** @type {(fleet: Partial<Fleet>, text: string) => void} */
  function replace(fleet, text) {
    Object.assign(release(), { latest: null });
    save(fleet);
    say(text);
  }

  return { state, nextShip, shipToRotate, pickUp, release, choose, rotate, preview, replace };
}
