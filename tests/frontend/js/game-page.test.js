import assert from "node:assert/strict";
import { test } from "node:test";
import { squareAfterKey } from "../../../frontend/static/fairwater/js/board/grid.js";
import { nudged } from "../../../frontend/static/fairwater/js/game/arrange.js";
import { countdownText } from "../../../frontend/static/fairwater/js/game/clock.js";
import { tally } from "../../../frontend/static/fairwater/js/game/tally.js";
import { absence, situation } from "../../../frontend/static/fairwater/js/game/words.js";
import { SQUARES, squareName } from "../../../frontend/static/fairwater/js/rules/board.js";
import { LENGTHS, SHIPS, shipSquares } from "../../../frontend/static/fairwater/js/rules/fleet.js";

const seat = (name) => ({ player: { id: name, name }, bot: null, commitment: "00" });
const miss = (seat) => ({ seat, square: "A1", result: "miss" });
const game = (fields) => ({
  status: "playing",
  you: 0,
  seats: [seat("Ada"), seat("Grace")],
  rules: { placement_seconds: 90, turn_seconds: 60 },
  shots: [],
  turn: null,
  winner: null,
  ...fields,
});

test("a nudged ship is always on the board and still under the pointer", () => {
  for (const ship of SHIPS) {
    for (let grip = 0; grip < LENGTHS[ship]; grip++) {
      for (const square of SQUARES) {
        for (const heading of "HV") {
          assert.ok(shipSquares(ship, nudged(ship, square, heading, grip)).includes(square));
        }
      }
    }
  }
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

test("the countdown rounds up, stops at zero and copes with days", () => {
  const texts = [-5000, 1, 90_000, 3_900_000, 187_200_000].map(countdownText);
  assert.deepEqual(texts, ["0:00", "0:01", "1:30", "1 h 5 min", "2 d 4 h"]);
});

test("a streak counts one side's hits in a row, through a sinking", () => {
  const own = ["hit", "sunk", "hit", "miss", "hit"].map((result) => ({ seat: 0, result }));
  const { hits, streak, longestStreak } = tally(
    own.flatMap((shot) => [shot, miss(1)]),
    0,
  );
  assert.deepEqual([hits, streak, longestStreak], [4, 1, 3]);
});

test("every ending is told from the viewer's side", () => {
  const told = (fields) => situation(game({ status: "finished", ...fields })).join(": ");
  assert.equal(told({ ending: "timeout", winner: 0 }), "You won: Grace ran out of time.");
  assert.equal(told({ ending: "timeout", winner: 1 }), "You lost: You ran out of time.");
  assert.equal(told({ ending: "resigned", winner: 1, you: null }), "Grace won: Ada resigned.");
  assert.match(told({ ending: "aborted" }), /^Game called off/);
  assert.match(told({ ending: "cancelled" }), /^Game stopped/);
});

test("an absence promises a win only if both sides will have fired", () => {
  const told = (fields) => absence(game(fields), 1, true);
  assert.match(told({ turn: 0 }), /called off/);
  assert.match(told({ turn: 1, shots: [miss(0)] }), /called off/);
  assert.match(told({ turn: 0, shots: [miss(1)] }), /you win/);
  assert.match(told({ turn: 0, shots: [miss(1)], rules: { turn_seconds: null } }), /a week/);
});
