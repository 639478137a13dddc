// A link that carries a sealed fleet to another device. The fleet is in the fragment, which a
// browser never sends.

import { fits, fleetLine } from "../rules/fleet.js";
import { shipsOf } from "../rules/rulesets.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Fleet } from "../rules/view.js" */

/** @typedef {{ seat: number, fleet: Fleet, salt: string }} Carried */

export const FLEET_PREFIX = "#fleet=";

/** @type {(carried: Carried, ruleset: Ruleset) => string} */
export const fleetFragment = ({ seat, fleet, salt }, ruleset) =>
  FLEET_PREFIX + [seat, ...fleetLine(fleet, ruleset).split(","), salt].join("-");

/** @type {(fragment: string, ruleset: Ruleset) => Carried | null} */
export function parseFleetFragment(fragment, ruleset) {
  const parts = /^#fleet=([01])-([a-j\dhv-]+)-([\da-f]{64})/.exec(fragment.toLowerCase());
  const [ships, positions] = [shipsOf(ruleset), parts?.[2].toUpperCase().split("-")];
  if (!parts || positions?.length !== ships.length) return null;
  const fleet = Object.fromEntries(ships.map((ship, index) => [ship, positions[index]]));
  return fits(fleet, ruleset) ? { seat: Number(parts[1]), fleet, salt: parts[3] } : null;
}
