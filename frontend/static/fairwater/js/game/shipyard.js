// What taps, keys and drags do to a draft. The draft itself belongs to the session.

import { squareName } from "../rules/board.js";
import { LENGTHS, SHIPS } from "../rules/fleet.js";
import { headingOf, nudged, objection, otherHeading, shipAt, startOf } from "./arrange.js";
import { capitalised } from "./words.js";

/** @import { Fleet, Ship } from "../rules/view.js" */
/** @import { Heading } from "./arrange.js" */

const HEADINGS = { H: "across", V: "down" };

/** @param {string} position */
export const positionText = (position) =>
  `${position.slice(0, -1)}, ${HEADINGS[headingOf(position)]}`;

/**
 * @param {object} outside
 * @param {() => Partial<Fleet>} outside.draft
 * @param {(draft: Partial<Fleet>) => void} outside.save
 * @param {(text: string, refused?: boolean) => void} outside.say
 */
export function createShipyard({ draft, save, say }) {
  const hand = {
    /** A ship picked up keeps its place in the draft until it is put down elsewhere. */
    held: /** @type {Ship | null} */ (null),
    /** Which of its squares is held, during a drag. */
    grip: /** @type {number | null} */ (null),
    heading: /** @type {Heading} */ ("H"),
    cursor: /** @type {number | null} */ (null),
    lastMoved: /** @type {Ship | null} */ (null),
  };

  const nextShip = () => SHIPS.find((ship) => !draft()[ship]);

  /** With nothing in hand, open water takes the next ship that has no place yet. */
  const incoming = () => hand.held ?? (shipAt(draft(), hand.cursor) ? undefined : nextShip());

  /** @type {(ship: Ship, square: number) => string} */
  const landing = (ship, square) =>
    hand.grip === null
      ? `${squareName(square)}${hand.heading}`
      : nudged(ship, square, hand.heading, hand.grip);

  /** @type {(ship: Ship, position: string, verb: string, held?: Ship | null) => void} */
  function move(ship, position, verb, held = null) {
    const reason = objection(draft(), ship, position);
    if (reason) return say(`The ${ship} cannot ${verb}: ${reason}.`, true);
    Object.assign(hand, { held, lastMoved: ship });
    save({ ...draft(), [ship]: position });
    const next = nextShip();
    const then = next ? `Next, the ${next}.` : "All five are placed.";
    say(`${capitalised(ship)} at ${positionText(position)}. ${held ? "Still in hand." : then}`);
  }

  /** @type {(ship: Ship, grip?: number | null) => void} */
  function pickUp(ship, grip = null) {
    const position = draft()[ship];
    Object.assign(hand, {
      held: ship,
      grip,
      heading: position ? headingOf(position) : hand.heading,
    });
    say(`${capitalised(ship)} in hand, ${LENGTHS[ship]} long. Choose where it starts.`);
  }

  const letGo = () => Object.assign(hand, { held: null, grip: null });

  /** @param {number} square */
  function choose(square) {
    const { held, grip } = hand;
    const lying = shipAt(draft(), square);
    // Tapping one ship on the board and then another is a change of mind, not a collision.
    const swapping = held && held !== lying && draft()[held] && grip === null;
    const ship = held ?? nextShip();
    if (lying && (!held || swapping)) pickUp(lying);
    else if (ship) move(ship, landing(ship, square), `go at ${squareName(square)}`);
    else say("All five are placed. Choose a ship to move it, or confirm.");
  }

  /** Turn the ship in hand, else the one pointed at, else the one last moved. */
  function turn() {
    const { held, cursor } = hand;
    const pointed = cursor === null ? undefined : (shipAt(draft(), cursor) ?? nextShip());
    const ship = held ?? pointed ?? hand.lastMoved ?? nextShip() ?? SHIPS[0];
    const position = draft()[ship];
    if (held || !position) hand.heading = otherHeading(hand.heading);
    if (!position || (held && cursor !== null)) {
      return say(`The ${ship} will lie ${HEADINGS[hand.heading]}.`);
    }
    // With no preview to turn, a ship on the board turns where it lies, and stays in hand.
    const heading = held ? hand.heading : otherHeading(headingOf(position));
    move(ship, nudged(ship, startOf(position), heading), "turn here", held);
  }

  return {
    hand,
    nextShip,
    pickUp,
    letGo,
    choose,
    turn,
    /** Where a ship would land if the square under the cursor were chosen. */
    preview() {
      const ship = incoming();
      if (!ship || hand.cursor === null) return null;
      const position = landing(ship, hand.cursor);
      return { ship, position, fits: !objection(draft(), ship, position) };
    },
  };
}
