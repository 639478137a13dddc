import assert from "node:assert/strict";
import { test } from "node:test";
import { nameList } from "../../../frontend/static/fairwater/js/board/names.js";
import { plain } from "../../../frontend/static/fairwater/js/dom.js";
import { countdownText } from "../../../frontend/static/fairwater/js/game/clock.js";
import {
  absence,
  ratingText,
  situation,
} from "../../../frontend/static/fairwater/js/game/situation.js";
import { tally } from "../../../frontend/static/fairwater/js/game/tally.js";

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
  const told = (fields) => plain(situation(game({ status: "finished", ...fields })).join(": "));
  assert.equal(told({ ending: "timeout", winner: 0 }), "You won: Grace ran out of time.");
  assert.equal(told({ ending: "timeout", winner: 1 }), "You lost: You ran out of time.");
  assert.equal(told({ ending: "resigned", winner: 1, you: null }), "Grace won: Ada resigned.");
  assert.match(told({ ending: "aborted" }), /^Game called off/);
  assert.match(told({ ending: "cancelled" }), /^Game stopped/);
  assert.match(told({ ending: "aborted", ended_by: 1, first: null }), /Grace left while ships/);
  assert.match(told({ ending: "aborted", ended_by: 0, first: 1 }), /You resigned or ran out/);
  assert.equal(told({ ending: "cheated", winner: 0 }), "You won: Grace gave a false answer.");
  assert.match(told({ ending: "unrevealed", winner: 1 }), /^You lost: You would have won/);
  for (const ending of ["cheated", "unrevealed"]) assert.match(told({ ending }), /^Nobody won/);
});

test("an absence promises a win only if both sides will have fired", () => {
  const told = (fields) => absence(game(fields), 1, true);
  assert.match(told({ turn: 0 }), /called off/);
  assert.match(told({ turn: 1, shots: [miss(0)] }), /called off/);
  assert.match(told({ turn: 0, shots: [miss(1)] }), /you win/);
  assert.match(told({ turn: 0, shots: [miss(1)], rules: { turn_seconds: null } }), /a week/);
  const seats = [seat("Ada"), { ...seat("Grace"), sealed: true }];
  assert.match(told({ turn: 0, shots: [miss(1)], seats }), /called off/);
});

test("the headline goes by whose turn the server says it is, and why", () => {
  const told = (fields) => plain(situation(game(fields))[0]);
  const hit = (seat) => ({ seat, square: "A1", result: "hit" });
  assert.equal(told({ turn: 1, shots: [hit(0)] }), "Grace’s turn");
  assert.equal(told({ turn: 0, shots: [hit(0)] }), "Fire again");
  assert.equal(told({ turn: 1, shots: [hit(1)] }), "Grace fires again");
  const awaiting = { what: "answer", n: 2, square: "B7" };
  assert.equal(told({ turn: 1, shots: [hit(0)], awaiting }), "Awaiting the answer");
  assert.equal(told({ turn: 0, shots: [hit(1)], awaiting }), "Your answer is due");
  assert.equal(told({ turn: 1, you: null, seats: [seat("Ada"), seat("Ada")] }), "Ada (2)’s turn");
});

test("a list has commas in every language", (t) => {
  t.after(() => delete globalThis.document);
  for (const lang of ["en-GB", "de", "es", "fr", "ru"]) {
    globalThis.document = { documentElement: { lang } };
    assert.match(nameList(["a", "b", "c"]), /^a, b/);
  }
});

test("a rating's change is signed, and only a game that was rated stops counting", () => {
  const seats = [{ rating: { before: 1000, after: 984 } }, {}];
  assert.match(ratingText(game({ seats, rated: true }), true), /from 1000 to 984 \(−16\)/);
  const early = game({ rated: false, ending: "resigned" });
  assert.match(ratingText(early, true), /too early to count/);
  assert.equal(ratingText(early, false), "");
});
