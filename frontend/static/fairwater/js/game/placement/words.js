// What the page says while ships are being placed.

import { gettext } from "../../lib/i18n.js";
import { kindName } from "../../lib/names.js";
import { shipsOf } from "../../rules/rulesets.js";
import { directionOf, hasRoomFor } from "./arrange.js";

/** @import { Ruleset } from "../../rules/rulesets.js" */
/** @import { Fleet, Ship } from "../../rules/view.js" */
/** @import { Conflict, Direction } from "./arrange.js" */

/** @type {(position: string, length: number) => string} */
export function positionText(position, length) {
  const square = position.slice(0, -1);
  if (length === 1) return square;
  return directionOf(position) === "H"
    ? gettext("%(square)s, horizontal", { square })
    : gettext("%(square)s, vertical", { square });
}

/** @type {(ship: Ship, position: string, length: number) => string} */
export const placedText = (ship, position, length) =>
  gettext("%(ship)s at %(position)s.", {
    ship: kindName(ship),
    position: positionText(position, length),
  });

/** @type {(draft: Partial<Fleet>, ruleset: Ruleset, rotatable?: boolean) => string} */
export function nextStepText(draft, ruleset, rotatable) {
  const next = shipsOf(ruleset).find((ship) => !draft[ship]);
  if (!next) return gettext("All ships are placed. Move any, or confirm.");
  const named = { ship: kindName(next) };
  if (!hasRoomFor(draft, next, ruleset)) {
    return gettext("There is no room for the %(ship)s. Move another ship.", named);
  }
  if (rotatable) return gettext("Rotate it, or place the next ship: %(ship)s.", named);
  return ruleset.touching
    ? gettext("Choose a square for the %(ship)s, or drag it there.", named)
    : gettext("Choose a square for the %(ship)s. Ships may not touch.", named);
}

/** @type {(ship: Ship, direction: Direction, length: number) => string} */
export function selectedText(ship, direction, length) {
  const named = { ship: kindName(ship) };
  if (length === 1) return gettext("Choose a square for the %(ship)s.", named);
  return direction === "H"
    ? gettext("The %(ship)s is horizontal. Choose the square for its left end.", named)
    : gettext("The %(ship)s is vertical. Choose the square for its top end.", named);
}

/** @type {(ship: Ship, conflict: Conflict, draft: Partial<Fleet>) => Record<string, string>} */
const shipsInConflict = (ship, { ship: other = ship }, draft) => ({
  ship: kindName(ship),
  other: kindName(other),
  at: draft[other]?.slice(0, -1) ?? "",
});

/** @type {(ship: Ship, square: string, conflict: Conflict, draft: Partial<Fleet>) => string} */
export function cannotGoText(ship, square, conflict, draft) {
  const named = { ...shipsInConflict(ship, conflict, draft), square };
  if (conflict.kind === "edge") {
    return gettext("The %(ship)s cannot go at %(square)s: it would run off the board.", named);
  }
  return conflict.kind === "overlap"
    ? gettext("The %(ship)s cannot go at %(square)s: it would overlap the %(other)s.", named)
    : gettext(
        "The %(ship)s cannot go at %(square)s: it would touch the %(other)s at %(at)s.",
        named,
      );
}

/** @type {(ship: Ship, conflict: Conflict, draft: Partial<Fleet>) => string} */
export function cannotRotateText(ship, conflict, draft) {
  const named = shipsInConflict(ship, conflict, draft);
  return conflict.kind === "overlap"
    ? gettext("The %(ship)s cannot turn here: it would overlap the %(other)s.", named)
    : gettext("The %(ship)s cannot turn here: it would touch the %(other)s at %(at)s.", named);
}
