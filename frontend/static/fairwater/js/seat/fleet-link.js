// A link that carries a sealed fleet to another device. The fleet is in the fragment, which a
// browser never sends.

import { fits, fleetLine } from "../rules/fleet.js";
import { shipsOf } from "../rules/rulesets.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Fleet } from "../rules/view.js" */

/**
 * `count` and `digest` stand for the shots that the first device has followed.
 * @typedef {{ seat: number, fleet: Fleet, salt: string, count: number, digest: string }} Carried
 */

export const FLEET_PREFIX = "#fleet=";

/** @type {(carried: Carried, ruleset: Ruleset) => string} */
export const fleetFragment = ({ seat, fleet, salt, count, digest }, ruleset) =>
  FLEET_PREFIX +
  [seat, ...fleetLine(fleet, ruleset).split(","), [salt, count, digest].join("_")].join("-");

/** @type {(fragment: string, ruleset: Ruleset) => Carried | null} */
export function parseFleetFragment(fragment, ruleset) {
  const parts = /^#fleet=([01])-([a-j\dhv-]+)-([\da-f]{64})_(\d+)_([\da-f]{20})/.exec(
    fragment.toLowerCase(),
  );
  const [ships, positions] = [shipsOf(ruleset), parts?.[2].toUpperCase().split("-")];
  if (!parts || positions?.length !== ships.length) return null;
  const fleet = Object.fromEntries(ships.map((ship, index) => [ship, positions[index]]));
  const [, seat, , salt, count, digest] = parts;
  if (!fits(fleet, ruleset)) return null;
  return { seat: Number(seat), fleet, salt, count: Number(count), digest };
}
