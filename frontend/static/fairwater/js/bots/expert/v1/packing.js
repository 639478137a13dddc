// Expert's scores for any fleet but the classic one. It expects long ships packed along an edge.

import { shipsAfloat } from "../../known.js";
import { density, hitsCovered, possiblePositions } from "../../positions.js";
import { CERTAIN, product, standings, sum, totalsByShip } from "./theories.js";

/**
 * For each square, its chance of holding a ship, taking each ship afloat by itself.
 * @param {import("../../../rules/observation.js").Observation} known
 * @param {import("./theories.js").Theory[]} theories
 */
export function scores(known, theories) {
  const [positions, afloat] = [possiblePositions(known), shipsAfloat(known)];
  const rows = positions.map(({ row }) => row);
  const totals = theories.map((theory) => totalsByShip(theory, rows, known.ruleset));
  const support = standings(theories, known).map(
    (standing, at) => standing * product(afloat.map((ship) => totals[at][ship] || 1)),
  );
  const whole = sum(support);
  const shares = support.map((each) => Number((each * CERTAIN) / whole));
  const mostHits = Math.max(0, ...positions.map((position) => hitsCovered(position, known)));
  return density(
    positions.filter((position) => hitsCovered(position, known) === mostHits),
    ({ row, ship }) =>
      theories.reduce(
        (chance, { weights }, at) =>
          chance + Math.floor(shares[at] / (totals[at][ship] || 1)) * weights[row],
        0,
      ),
  );
}
