import assert from "node:assert/strict";
import { test } from "node:test";
import { squareAfterKey } from "../../../frontend/static/fairwater/js/board/grid.js";
import { compose } from "../../../frontend/static/fairwater/js/board/scene.js";
import { latinKey, latinText } from "../../../frontend/static/fairwater/js/board/typing.js";
import {
  conflictAt,
  nudged,
} from "../../../frontend/static/fairwater/js/game/placement/arrange.js";
import {
  rulesetName,
  rulesetSummary,
  shipName,
} from "../../../frontend/static/fairwater/js/lib/names.js";
import {
  parseSquare,
  SQUARES,
  squareName,
} from "../../../frontend/static/fairwater/js/rules/board.js";
import {
  fits,
  positionsOf,
  shipSquares,
} from "../../../frontend/static/fairwater/js/rules/fleet.js";
import { randomFleet } from "../../../frontend/static/fairwater/js/rules/random-fleet.js";
import {
  CLASSIC,
  RULESETS,
  shipsOf,
} from "../../../frontend/static/fairwater/js/rules/rulesets.js";

const RUSSIAN = RULESETS.get("russian");
const label = (scene, square) => compose(scene).words[parseSquare(square)].join(", ");

test("a nudged ship is always on the board and still under the pointer", () => {
  for (const [ship, length] of Object.entries(CLASSIC.ships)) {
    for (let offset = 0; offset < length; offset++) {
      for (const square of SQUARES) {
        for (const direction of "HV") {
          assert.ok(shipSquares(ship, nudged(length, square, direction, offset)).includes(square));
        }
      }
    }
  }
});

test("placement refuses just the positions that the rules do", () => {
  for (const ruleset of RULESETS.values()) {
    const draft = { battleship: "C3V", [shipsOf(ruleset).at(-1)]: "I10H" };
    const ship = shipsOf(ruleset)[2];
    for (const position of positionsOf(ship, ruleset)) {
      const legal = fits({ ...draft, [ship]: position }, ruleset);
      assert.equal(conflictAt(draft, ship, position, ruleset) === null, legal);
    }
  }
});

test("a random fleet is whole and legal, and keeps the draft", () => {
  for (const ruleset of RULESETS.values()) {
    for (let draw = 0; draw < 20; draw++) {
      const fleet = randomFleet({ battleship: "D5H" }, ruleset);
      assert.deepEqual(Object.keys(fleet), shipsOf(ruleset));
      assert.equal(fleet.battleship, "D5H");
      assert.ok(fits(fleet, ruleset));
    }
  }
});

test("a draft that leaves no room loses as few ships as it can", () => {
  const draft = {
    cruiser_1: "B2H",
    cruiser_2: "G2H",
    destroyer_1: "B5H",
    destroyer_2: "H5H",
    destroyer_3: "B8V",
    boat_1: "E5H",
    boat_2: "E8H",
    boat_3: "G9H",
    boat_4: "I7H",
  };
  assert.ok(fits(draft, RUSSIAN));
  const room = positionsOf("battleship", RUSSIAN).filter((battleship) =>
    fits({ ...draft, battleship }, RUSSIAN),
  );
  assert.deepEqual(room, []);
  const fleet = randomFleet(draft, RUSSIAN);
  assert.ok(fits(fleet, RUSSIAN) && fleet.battleship);
  assert.equal(Object.keys(draft).filter((ship) => fleet[ship] === draft[ship]).length, 8);
});

test("every rule set and ship has its words", () => {
  for (const ruleset of RULESETS.values()) {
    assert.ok(rulesetName(ruleset) && rulesetSummary(ruleset));
    for (const ship of shipsOf(ruleset)) assert.equal(shipName(ship), ship.replace("_", " "));
  }
});

test("the water round a sunk ship is empty only where ships may not touch", () => {
  const sinking = (ship) => [
    { square: "A2", result: "miss" },
    { square: "A1", result: "hit" },
    { square: "B1", result: "sunk", ship, position: "A1H" },
  ];
  const scene = { ruleset: RUSSIAN, shots: sinking("destroyer_2") };
  assert.deepEqual(
    ["A1", "A2", "C2", "D1"].map((square) => label(scene, square)),
    ["A1, hit, destroyer sunk", "A2, miss", "C2, empty, next to a sunk ship", "D1"],
  );
  assert.equal(label({ shots: sinking("destroyer") }, "C2"), "C2");
});

test("heat is read out as a chance unless it is given other words", () => {
  assert.equal(label({ heat: [0.5] }, "A1"), "A1, 50% chance");
  assert.equal(
    label({ heat: [0.5], heatLabel: (_, value) => `${value * 4} games` }, "A1"),
    "A1, 2 games",
  );
});

test("a false fleet can still be drawn", () => {
  assert.equal(
    label({ fleet: { carrier: "J1H", cruiser: "A1H", destroyer: "A1V" } }, "A1"),
    "A1, cruiser, destroyer",
  );
});

test("typing any square's name reaches it, in either case", () => {
  for (const square of SQUARES) {
    for (const name of [squareName(square), squareName(square).toLowerCase()]) {
      assert.equal([...name].reduce(squareAfterKey, 55), square);
    }
  }
});

test("the arrows stop at the edges, and other keys are left to the browser", () => {
  assert.equal(squareAfterKey(9, "ArrowRight"), 9);
  assert.equal(squareAfterKey(90, "ArrowDown"), 90);
  for (const key of ["Tab", "F5", "r", " "]) assert.equal(squareAfterKey(0, key), null);
});

test("a Cyrillic keyboard types every column, and a Latin layout is left alone", () => {
  const typed = [..."фисвуапршо"].map((key, index) =>
    latinKey({ key, code: `Key${"ABCDEFGHIJ"[index]}` }),
  );
  assert.equal(typed.join(""), "ABCDEFGHIJ");
  assert.equal(latinText("авсдефгниж 7"), "ABCDEFGHIJ 7");
  assert.equal(latinKey({ key: "a", code: "KeyQ" }), "a");
  assert.equal(latinKey({ key: "q", code: "KeyA" }), "q");
});
