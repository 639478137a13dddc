import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { BOTS } from "../../../frontend/static/fairwater/js/bots/roster.js";
import { parseSquare, squareName } from "../../../frontend/static/fairwater/js/rules/board.js";
import { botText } from "../../../frontend/static/fairwater/js/rules/commitments.js";
import { shipSquares } from "../../../frontend/static/fairwater/js/rules/fleet.js";
import { fleetsIn, observe } from "../../../frontend/static/fairwater/js/rules/observation.js";
import { RULESETS, shipsOf } from "../../../frontend/static/fairwater/js/rules/rulesets.js";
import { sha256 } from "../../../frontend/static/fairwater/js/rules/sha256.js";

const FROZEN = new URL("../../../docs/vectors/bots/", import.meta.url);

/** The answers that a fleet gives to shots at these squares. */
function answers(fleetLine, names, ruleset) {
  const ships = fleetLine.split(",").map((position, index) => {
    const ship = shipsOf(ruleset)[index];
    return { ship, position, intact: new Set(shipSquares(ship, position, ruleset)) };
  });
  return names.map((square) => {
    const struck = ships.find(({ intact }) => intact.delete(parseSquare(square)));
    if (!struck) return { square, result: "miss" };
    return struck.intact.size ? { square, result: "hit" } : { square, result: "sunk", ...struck };
  });
}

const vectors = (path) =>
  readFileSync(new URL(path, FROZEN), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split("|"));

function remembered(lines, ruleset) {
  const fleetOf = (line) =>
    Object.fromEntries(line.split(",").map((position, n) => [shipsOf(ruleset)[n], position]));
  return fleetsIn(
    lines.map((line) => ({ fleet: fleetOf(line) })),
    ruleset,
  );
}

const words = (text = "") => text.match(/\S+/g) ?? [];

/** What a bot would fire in place of each of these shots, given the answers before it. */
const replay = (version, shots, seed, ruleset, memory, from = 0) =>
  shots.slice(from).map((_, index) => {
    const earlier = shots.slice(0, from + index);
    const randomness = sha256(botText(seed, earlier.length + 1));
    return squareName(BOTS.get(version)({ ...observe(earlier, ruleset), memory }, randomness));
  });

for (const file of readdirSync(FROZEN).filter((name) => name.endsWith(".txt"))) {
  const version = file.replace(".txt", "").replace("-", "/");

  for (const [name, path] of Object.entries({ classic: file, russian: `russian/${file}` })) {
    test(`${version} fires the same ${name} shots as its Python twin`, () => {
      const ruleset = RULESETS.get(name);
      for (const [fleet, ...parts] of vectors(path)) {
        const [opening, shots, past = []] = parts.map(words);
        const memory = remembered(past, ruleset);
        const all = answers(fleet, [...opening, ...shots], ruleset);
        assert.deepEqual(
          replay(version, all, sha256(fleet), ruleset, memory, opening.length),
          shots,
          fleet,
        );
      }
    });
  }

  test(`${version} meets false answers as its Python twin does`, () => {
    for (const [name, said, fired, past] of vectors(`false-answers/${file}`)) {
      const squares = fired.split(" ");
      const all = squares.map((square, n) => ({
        square,
        result: said[n] === "h" ? "hit" : "miss",
      }));
      const ruleset = RULESETS.get(name);
      const memory = remembered(words(past), ruleset);
      assert.deepEqual(replay(version, all, sha256(said), ruleset, memory), squares, said);
    }
  });
}
