import assert from "node:assert/strict";
import { test } from "node:test";
import { tally } from "../../../frontend/static/fairwater/js/game/battle/tally.js";
import { ratingText } from "../../../frontend/static/fairwater/js/game/status/result.js";
import { absence, situation } from "../../../frontend/static/fairwater/js/game/status/situation.js";
import { countdownText } from "../../../frontend/static/fairwater/js/lib/clock.js";
import { plain } from "../../../frontend/static/fairwater/js/lib/dom.js";
import { nameList } from "../../../frontend/static/fairwater/js/lib/names.js";
import { ownRows } from "../../../frontend/static/fairwater/js/lobby/rows.js";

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

const told = (fields) => plain(situation(game(fields)).join(": "));
const ended = (fields) => told({ status: "finished", ended_by: null, ...fields });

test("a forfeit's reason is told to the loser, the winner and a watcher", () => {
  const reasons = {
    resigned: ["You resigned.", "Ada resigned."],
    timeout: ["You ran out of time.", "Ada ran out of time."],
    no_show: ["You did not turn up in time.", "Ada did not turn up in time."],
    left: ["You left the tournament.", "Ada left the tournament."],
    removed: ["you", "Ada"].map((who) => `The organiser removed ${who} from the tournament.`),
    banned: ["The host banned you.", "The host banned Ada."],
    deleted: ["A player’s account was deleted.", "A player’s account was deleted."],
  };
  for (const [end_reason, [own, other]] of Object.entries(reasons)) {
    const won = { ending: "resigned", winner: 1, ended_by: 0, end_reason };
    assert.equal(ended(won), `You lost: ${own}`);
    assert.equal(ended({ ...won, you: 1 }), `You won: ${other}`);
    assert.equal(ended({ ...won, you: null }), `Grace won: ${other}`);
    assert.equal(
      ended({ ...won, ending: "aborted", winner: null }),
      `Game called off: ${own} It ended before the second shot, so nobody won.`,
    );
  }
});

test("a game with no result says why", () => {
  const stopped = (end_reason) => ended({ ending: "cancelled", tournament: "t", end_reason });
  assert.match(stopped("stopped"), /The tournament was stopped/);
  assert.match(stopped("host"), /The host of this site/);
  assert.match(stopped("restored"), /restored from a backup, and a player then called/);
  const absent = { ending: "aborted", end_reason: "no_show", tournament: "t" };
  assert.match(ended(absent), /^Nobody won: Neither player turned up.*loss for both/);
  const seats = [{ ...seat("Ada"), commitment: null }, seat("Grace")];
  const givenUp = { ending: "aborted", end_reason: "resigned", ended_by: 1, seats };
  assert.match(ended(givenUp), /Grace called it off before you had placed/);
});

test("a search, an invitation or a challenge that nobody took says why", () => {
  const unpaired = (fields) => ended({ ending: "aborted", seats: [seat("Ada"), {}], ...fields });
  assert.match(unpaired({ public: true, end_reason: "paired_elsewhere" }), /You found another/);
  assert.match(unpaired({ public: true, end_reason: "expired" }), /^Search ended: Its page/);
  assert.equal(unpaired({ end_reason: "expired" }), "Invitation closed: Nobody joined in time.");
  assert.equal(unpaired({ end_reason: "resigned" }), "Invitation closed: It was cancelled.");
  const challenge = { invite: seat("Grace").player, ended_by: 1 };
  assert.match(unpaired({ ...challenge, end_reason: "declined" }), /Grace declined/);
  assert.match(unpaired({ ...challenge, end_reason: "banned" }), /banned Grace/);
});

test("a game from before reasons were kept claims none", () => {
  assert.equal(ended({ ending: "timeout", winner: 0 }), "You won: Grace ran out of time.");
  assert.match(ended({ ending: "resigned", winner: 1 }), /recorded as your resignation/);
  assert.match(ended({ ending: "aborted", ended_by: 1 }), /Grace left or ran out of time/);
  assert.match(ended({ ending: "aborted", ended_by: 1, tournament: "t" }), /^Game forfeited/);
  assert.match(ended({ ending: "cancelled", tournament: "t" }), /The organiser or the host/);
});

test("the reveals overrule the reason, and a false answer is the site's word", () => {
  const resigned = { end_reason: "resigned", ended_by: 1, winner: 1 };
  assert.match(ended({ ...resigned, ending: "unrevealed" }), /^You lost: You would have won/);
  assert.match(ended({ ...resigned, ending: "cheated" }), /^You lost: The site says that one/);
  assert.equal(
    ended({ ending: "cheated", seats: [seat("Ada"), { ...seat("Grace"), fleet: {} }] }),
    "Nobody won: Your sealed fleet was not revealed in time. The site says that Grace gave a false answer.",
  );
});

test("the loser is told before the winner reveals, but not once the result may have turned", () => {
  const decision = { ending: "resigned", winner: 1 };
  const decided = { decision, end_reason: "resigned", awaiting: { what: "reveal" }, turn: 1 };
  assert.match(told(decided), /^You lost: You resigned. .* You need not wait/);
  assert.match(told({ ...decided, you: 1 }), /Ada resigned. .* Your sealed fleet must now/);
  assert.match(told({ ...decided, you: null }), /Ada resigned. .* Waiting for Grace’s/);
  assert.match(told({ ...decided, turn: 0 }), /^Revealing the fleets: The game is decided/);
});

test("in Your games a decided game calls only whoever must reveal, and has no clock", () => {
  const row = (fields) => ownRows([game({ decision: { winner: 1 }, ...fields })])[0];
  const { badge, urgent, detail } = row({ to_reveal: true });
  assert.deepEqual([badge, urgent, detail], ["You lost", undefined, "Classic"]);
  assert.equal(row({ you: 1, to_reveal: true, your_turn: true }).badge, "Reveal your fleet");
  assert.equal(row({ to_reveal: true, your_turn: true }).badge, "Reveal your fleet");
  assert.equal(row({ you: 1 }).badge, "Decided");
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
  assert.match(ratingText({ ...early, restored: true }, true), /restored from a backup/);
  assert.equal(ratingText(game({ seats, rated: true, you: 1 })), "Your rating has not changed.");
});
