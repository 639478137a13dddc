// What ships and rule sets are called. The twin of frontend/templatetags/names.py.

import { gettext, locale, pgettext } from "./i18n.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Ship } from "../rules/view.js" */

/** @type {Record<string, () => string>} */
const KINDS = {
  carrier: () => pgettext("ship", "carrier"),
  battleship: () => pgettext("ship", "battleship"),
  cruiser: () => pgettext("ship", "cruiser"),
  submarine: () => pgettext("ship", "submarine"),
  destroyer: () => pgettext("ship", "destroyer"),
  boat: () => pgettext("ship", "boat"),
};

/** @type {Record<string, () => [name: string, summary: string]>} */
const RULESET_WORDS = {
  classic: () => [
    pgettext("rule set", "Classic"),
    gettext("Five ships each. One shot a turn, hit or miss."),
  ],
  streak: () => [
    pgettext("rule set", "Streak"),
    gettext("Five ships each. After a hit you fire again."),
  ],
  russian: () => [
    pgettext("rule set", "Russian"),
    gettext("Ten ships that may not touch. After a hit you fire again."),
  ],
};

/**
 * "cruiser" for both `cruiser` and `cruiser_2`. It is a key, and is not translated.
 * @param {Ship} ship
 */
export const kindOf = (ship) => ship.split("_")[0];

/**
 * "cruiser", for where it does not matter which one.
 * @param {Ship} ship
 */
export const kindName = (ship) => KINDS[kindOf(ship)]?.() ?? ship;

/**
 * "carrier" or "cruiser 2", as in the middle of a sentence.
 * @param {Ship} ship
 */
export function shipName(ship) {
  const [kind, number] = [kindName(ship), ship.split("_")[1]];
  return number ? pgettext("ship", "%(kind)s %(number)s", { kind, number }) : kind;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toLocaleUpperCase(locale()) + text.slice(1);

/** @param {string[]} names */
export const nameList = (names) =>
  new Intl.ListFormat(locale(), { type: "conjunction", style: "narrow" }).format(names);

/** @param {Ship[]} ships */
export const shipList = (ships) => nameList(ships.map(shipName));

/**
 * A rule set's ships, with those of one kind together.
 * @param {Ruleset} ruleset
 */
export function shipsByKind(ruleset) {
  const ships = Object.keys(ruleset.ships);
  const kinds = [...new Set(ships.map(kindOf))];
  return kinds.map((kind) => ships.filter((ship) => kindOf(ship) === kind));
}

/** @param {Ruleset} ruleset */
export const rulesetName = ({ name }) => RULESET_WORDS[name]()[0];

/** @param {Ruleset} ruleset */
export const rulesetSummary = ({ name }) => RULESET_WORDS[name]()[1];
