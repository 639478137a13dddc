import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { BOTS } from "../../../frontend/static/fairwater/js/bots/roster.js";
import { parseSquare, squareName } from "../../../frontend/static/fairwater/js/rules/board.js";
import { botText } from "../../../frontend/static/fairwater/js/rules/commitments.js";
import { SHIPS, shipSquares } from "../../../frontend/static/fairwater/js/rules/fleet.js";
import { observe } from "../../../frontend/static/fairwater/js/rules/observation.js";
import { sha256 } from "../../../frontend/static/fairwater/js/rules/sha256.js";

const FROZEN = new URL("../../../docs/vectors/bots/", import.meta.url);

/** The answers that a fleet gives to shots at these squares. */
function answers(fleetLine, names) {
  const ships = fleetLine.split(",").map((position, index) => {
    const ship = SHIPS[index];
    return { ship, position, intact: new Set(shipSquares(ship, position)) };
  });
  return names.map((square) => {
    const struck = ships.find(({ intact }) => intact.delete(parseSquare(square)));
    if (!struck) return { square, result: "miss" };
    return struck.intact.size ? { square, result: "hit" } : { square, result: "sunk", ...struck };
  });
}

for (const file of readdirSync(FROZEN)) {
  const version = file.replace(".txt", "").replace("-", "/");

  test(`${version} fires the same shots as its Python twin`, () => {
    for (const line of readFileSync(new URL(file, FROZEN), "utf8").trim().split(/\r?\n/)) {
      const [fleet, ...parts] = line.split("|");
      const [opening, shots] = parts.map((part) => part.match(/\S+/g) ?? []);
      const told = answers(fleet, [...opening, ...shots]);
      const replayed = shots.map((_, index) => {
        const earlier = told.slice(0, opening.length + index);
        const randomness = sha256(botText(sha256(fleet), earlier.length + 1));
        return squareName(BOTS.get(version)(observe(earlier), randomness));
      });
      assert.deepEqual(replayed, shots, line);
    }
  });
}
