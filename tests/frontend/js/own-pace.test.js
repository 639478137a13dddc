import assert from "node:assert/strict";
import { test } from "node:test";
import { createPacer } from "../../../frontend/static/fairwater/js/game/battle/pacing.js";
import { absence, situation } from "../../../frontend/static/fairwater/js/game/status/situation.js";
import { plain } from "../../../frontend/static/fairwater/js/lib/dom.js";
import { momentText } from "../../../frontend/static/fairwater/js/lib/times.js";
import { ownRows } from "../../../frontend/static/fairwater/js/lobby/rows.js";
import { withOwnRun } from "../../../frontend/static/fairwater/js/rules/own-pace.js";
import { dueCommands } from "../../../frontend/static/fairwater/js/seat/outbox.js";

process.env.TZ = "UTC";
globalThis.matchMedia = () => ({ matches: false });

const SHIPS = ["carrier", "battleship", "cruiser", "submarine", "destroyer"];
const RUN = SHIPS.map((ship, n) => ({ square: `A${n + 1}`, result: "sunk", ship }));
const seat = (name, fields) => ({ player: { id: name, name }, commitment: "00", ...fields });
const miss = (seat, square) => ({ seat, square, result: "miss" });
const game = (fields, ahead = []) => ({
  status: "playing",
  you: 0,
  seats: [seat("Ada", { ahead }), seat("Grace")],
  rules: { ruleset: "classic", pace: "own", placement_seconds: null, turn_seconds: 259_200 },
  shots: [],
  turn: 1,
  now: "2027-01-05T14:30:00Z",
  deadline: "2027-01-08T14:30:00Z",
  ...fields,
});
const told = (view) => plain(situation(withOwnRun(view)).join(": "));

test("the banner says where a run stands, whoever is on turn", () => {
  assert.match(told(game()), /^Fire at will: Sink every ship.* You have until Friday 14:30\.$/);
  assert.match(told(game({}, RUN.slice(0, 1))), /^Fire at will: You fired at A1: carrier sunk/);
  assert.equal(
    told(game({}, RUN)),
    "Grace’s turn: You needed 5 shots. They have until Friday 14:30.",
  );
  assert.equal(told(game({ you: null })), "Grace’s turn: They have until Friday 14:30.");
});

test("and before the battle", () => {
  const unplaced = [seat("Ada", { commitment: null }), {}];
  const waiting = (fields) => told(game({ status: "waiting", turn: null, ...fields }));
  assert.equal(waiting({ seats: unplaced }), "Place your fleet: Then you get a link to send.");
  assert.match(waiting(), /^Invite a friend: .* At your own pace. Time for all shots: 3 days/);
  const left = { public: true, seats: [seat("Ada"), {}] };
  assert.match(waiting(left), /^Your fleet is waiting: .* until Friday/);
  assert.match(waiting({ ...left, you: null }), /^Place your fleet: Ada has left a fleet/);
  const placing = { status: "placing", turn: null, seats: [seat("Ada"), unplaced[0]] };
  assert.match(told(game(placing)), /^Your fleet is locked: .* They have until Friday/);
  assert.match(told(game({ ...placing, you: 1 })), /Ada is ready. You have until Friday/);
});

test("a run that lost the race, or met nobody, is still told", () => {
  const ended = (fields) => told(game({ status: "finished", ...fields }, RUN));
  assert.match(ended({ ending: "sunk", winner: 1 }), /^You lost: .* You needed 5 shots\.$/);
  assert.equal(
    ended({ ending: "timeout", end_reason: "no_show", winner: 0 }),
    "You won: Grace did not turn up in time. You needed 5 shots.",
  );
});

test("a weekday alone never means next week's", () => {
  assert.match(momentText("2027-01-12T14:30:00Z", game().now), /12 January/);
});

test("a recorded shot is held for a moment, and the next own shot does not wait for it", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const paced = createPacer(game(), () => {});
  const shots = [miss(0, "A1"), miss(1, "B1"), miss(0, "A2"), miss(1, "B2")];
  const shown = (count) => withOwnRun(paced(game({ shots: shots.slice(0, count), turn: 0 })));
  assert.deepEqual([shown(2).shots.length, shown(2).turn], [1, 0]);
  assert.equal(shown(2).deadline, game().deadline);
  assert.equal(shown(4).shots.length, 3);
  t.mock.timers.tick(650);
  assert.equal(shown(4).shots.length, 4);
});

test("shots go out in order until the game shows them, and stop at the last ship", () => {
  const due = (view) => dueCommands({ run: ["A1", "J1", "J2"] }, view, 1);
  assert.deepEqual(due(game()), [{ type: "shot", square: "A1" }]);
  assert.deepEqual(due(game({}, RUN.slice(0, 1))), [{ type: "shot", square: "J1" }]);
  assert.deepEqual(due(game({}, RUN)), []);
});

test("a claim is for one late turn only, and an absence promises no win", () => {
  const late = game({ overdue: true, rules: { turn_seconds: 60, claim: true } });
  const due = (view) => dueCommands({ claimed: late.deadline }, view, 1);
  assert.deepEqual(due(late), [{ type: "claim" }]);
  assert.deepEqual(due({ ...late, overdue: false }), []);
  assert.deepEqual(due({ ...late, deadline: late.now }), []);
  assert.match(absence(late, 1, true), /you may end the game or wait/);
});

test("Your games asks for a fleet that is still to be left", () => {
  const row = (fields) => ownRows([game({ status: "waiting", public: true, ...fields })])[0];
  assert.equal(row({ to_place: true }).badge, "Place your fleet");
  assert.equal(row().title, "Your fleet is waiting");
});
