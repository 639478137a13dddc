import assert from "node:assert/strict";
import { test } from "node:test";
import { SQUARES, squareName } from "../../../frontend/static/fairwater/js/rules/board.js";
import { shipSquares } from "../../../frontend/static/fairwater/js/rules/fleet.js";
import { RULESETS, shipsOf } from "../../../frontend/static/fairwater/js/rules/rulesets.js";
import { isHalted, withShot } from "../../../frontend/static/fairwater/js/seat/outbox.js";
import {
  carriedOver,
  catchUp,
  digestOf,
  handOver,
  share,
} from "../../../frontend/static/fairwater/js/seat/sealed-fleet.js";
import { FIVE, table } from "./sealed-table.js";

for (const rules of RULESETS.keys()) {
  test(`${rules}: every answer is true, and a sunk fleet reveals without a signature`, () => {
    const game = table({ rules });
    const own = SQUARES.map(squareName);
    assert.equal(game.incoming("J9").result, "miss");
    for (const [ship, position] of Object.entries(game.fleet)) {
      const squares = shipSquares(ship, position, game.ruleset).map(squareName);
      for (const square of squares) {
        if (game.view.turn === 0) game.fire(own.pop());
        const hit = { result: "hit", ship: undefined, position: undefined };
        const told = square === squares.at(-1) ? { result: "sunk", ship, position } : hit;
        assert.deepEqual(game.incoming(square), told);
      }
    }
    assert.deepEqual(game.askForFleet(), game.reveal);
    assert.equal(game.violation(), undefined);
  });
}

test("a winner reveals once it has sunk every ship, and not a ship sooner", () => {
  const game = table({ rules: "streak", first: 0 });
  for (const [index, ship] of shipsOf(game.ruleset).entries()) {
    const { view, saved } = game;
    assert.deepEqual(game.askForFleet(false), []);
    Object.assign(game, { view, saved });
    game.fire(squareName(index), { result: "sunk", ship, position: "A1H" });
  }
  assert.deepEqual(game.askForFleet(false), game.reveal);
});

test("a question asked again gets the same answer, and an older view is no offence", () => {
  const game = table();
  const [start, answer] = [game.view, game.ask("A1")];
  assert.deepEqual(game.ask("A1"), answer);
  game.add(1, "A1", { result: "hit" });
  game.fire("B7");
  assert.deepEqual(game.show({ ...start, awaiting: null }), []);
  assert.equal(game.violation(), undefined);
});

const PROBES = {
  "two squares under one number": ["two_squares", (game) => game.ask("A1") && game.ask("B1")],
  "a number from the future": ["out_of_turn", (game) => game.ask("A1", 2)],
  "a second shot in a row": ["out_of_turn", (game) => game.incoming("A1") && game.ask("B1")],
  "the number of the device's own shot": [
    "out_of_turn",
    (game) => {
      game.incoming("A1");
      game.fire("B1");
      return game.ask("B1", 2);
    },
  ],
  "a square off the board": ["bad_square", (game) => game.ask("K11")],
  "a square for the second time": [
    "bad_square",
    (game) => {
      game.incoming("A1");
      game.fire("B7");
      return game.ask("A1");
    },
  ],
  "a hit turned into a miss": [
    "changed",
    (game) => game.ask("A1") && game.add(1, "A1", { result: "miss" }),
  ],
  "another toss": ["changed", (game) => game.show({ first: 0 })],
  "an unsigned ending": ["unsigned_ending", (game) => game.askForFleet(false)],
};

for (const [name, [violation, probe]] of Object.entries(PROBES)) {
  test(`${name} gets nothing, then or later`, () => {
    const game = table();
    assert.deepEqual(probe(game), []);
    assert.equal(game.violation(), violation);
    assert.deepEqual(game.ask("H8", game.saved.sealed.shots.length + 1), []);
  });
}

test("a turn that the host invents buys no answer until the player owns to it", () => {
  const game = table({ first: 0 });
  game.add(0, "B7", { result: "miss" });
  assert.deepEqual(game.ask("A1"), []);
  assert.ok(game.saved.sealed.behind);
  game.saved.sealed = catchUp(game.saved.sealed, game.view);
  assert.equal(game.ask("A1")[0].result, "hit");
});

test("an invented answer is met alike whether it is true or false", () => {
  const [wrong, right] = [FIVE, "B2V,D9H,H3V,D4H,A10H"].map((line) => {
    const game = table({ line });
    const sent = [game.add(1, "A1", { result: "miss" }), game.ask("B1"), game.askForFleet(false)];
    return [sent, game.violation(), game.saved.sealed.behind];
  });
  assert.deepEqual(wrong, right);
  assert.deepEqual(wrong[0], [[], [], []]);
});

test("an ending that the device cannot see waits for the signature, unless it resigned", () => {
  const game = table();
  assert.deepEqual(game.askForFleet(undefined), []);
  assert.equal(game.violation(), undefined);
  assert.deepEqual(game.askForFleet(true), game.reveal);

  const resigned = table();
  resigned.saved.resigned = true;
  assert.deepEqual(resigned.askForFleet(false)[0], game.reveal[0]);
});

test("after revealing at an ending it neither answers nor fires", () => {
  for (const playOn of [(game) => game.ask("A1"), (game) => game.show({ awaiting: null })]) {
    const game = table();
    game.askForFleet(true);
    game.saved = withShot(game.saved, 1, "B7");
    assert.deepEqual(playOn(game), game.reveal);
    assert.equal(game.violation(), "played_on");
  }
});

test("a fleet handed over is sent until the host has it, and the game goes on", () => {
  const game = table({ first: 0 });
  game.saved.sealed = handOver(game.saved.sealed);
  assert.deepEqual(game.show({}), game.reveal);
  game.saved = withShot(game.saved, 1, "B7");
  const seats = [{ commitment: "ours", fleet: game.fleet }, {}];
  assert.deepEqual(game.show({ seats }), [{ type: "shot", square: "B7", n: 1 }]);
});

test("a fleet on two devices is revealed only for a signed ending", () => {
  const game = table({ rules: "streak", first: 0 });
  game.saved.sealed = share(game.saved.sealed);
  for (const [index, ship] of shipsOf(game.ruleset).entries()) {
    game.fire(squareName(index), { result: "sunk", ship, position: "A1H" });
  }
  assert.deepEqual(game.askForFleet(false), []);
  assert.deepEqual(game.askForFleet(true), game.reveal);
});

test("a carried fleet believes only the shots that the first device vouched for", () => {
  const game = table({ rules: "streak" });
  game.incoming("B1");
  const carried = { seat: 0, fleet: game.fleet, count: 1, digest: digestOf(game.view.shots) };
  for (const shots of [[], [{ ...game.view.shots[0], square: "C1" }]]) {
    assert.equal(carriedOver({ ...game.view, shots }, carried), null);
  }
  const honest = game.view;
  for (const square of ["C1", "D1", "E2"]) game.add(1, square, { result: "hit" });
  game.saved.sealed = carriedOver(game.view, carried);
  assert.ok(game.saved.sealed.shared);
  assert.deepEqual(game.ask("A1"), []);

  Object.assign(game, { view: honest }).saved.sealed = carriedOver(honest, carried);
  assert.equal(game.ask("A1")[0].result, "hit");
});

test("a carried fleet follows what the first device answered since, but not what it fired", () => {
  const game = table({ rules: "streak" });
  const carried = { seat: 0, fleet: game.fleet, count: 0, digest: digestOf([]) };
  game.incoming("B1");
  game.incoming("C1");
  game.saved.sealed = carriedOver(game.view, carried);
  assert.equal(game.incoming("J9").result, "miss");
  assert.ok(!game.saved.sealed.behind);

  game.add(0, "B7", { result: "miss" });
  assert.deepEqual(game.ask("A1"), []);
  assert.deepEqual([game.saved.sealed.behind, game.violation()], [true, undefined]);
});

test("a claimed answer uses up the host's question, and a false one ends its questions", () => {
  for (const claims of [["miss", "miss"], ["hit"]]) {
    const game = table();
    game.saved.sealed = share(game.saved.sealed);
    for (const [index, result] of claims.entries()) game.add(1, `H${index + 7}`, { result });
    assert.equal(game.violation(), claims[1] ? "out_of_turn" : "changed");
    assert.deepEqual(game.ask("A1"), []);
  }
});

test("moves that storage lost are taken from the receipt, which also holds the host to them", () => {
  const game = table();
  const { saved, view } = game;
  game.incoming("A1");
  game.fire("B7");
  const sent = { answers: [{ n: 1, square: "A1" }], shots: [{ n: 2, square: "B7" }] };
  Object.assign(game, { saved, sent });
  assert.equal(game.ask("B1")[0].result, "hit");

  Object.assign(game, { saved, view });
  assert.deepEqual([game.ask("C1"), game.violation()], [[], "two_squares"]);
});

/** Four shots are played, and the host goes back to before the first. */
function rewound() {
  const game = table({ first: 0 });
  const start = { ...game.view, version: 1001, restored: true };
  for (const row of [1, 2]) {
    game.fire(`B${row}`);
    game.incoming(`A${row}`);
  }
  return Object.assign(game, { due: game.show(start) });
}

test("a device that is ahead of the host makes the same moves again, and then plays on", () => {
  const game = rewound();
  assert.deepEqual(game.due, [{ type: "shot", square: "B1", n: 1 }]);
  game.add(0, "B1", { result: "miss" });
  assert.equal(game.ask("A1")[0].result, "hit");
  assert.deepEqual(game.add(1, "A1", { result: "hit" }), [{ type: "shot", square: "B2", n: 3 }]);
  game.add(0, "B2", { result: "miss" });
  game.incoming("A2");
  game.fire("B3");
  assert.equal(game.incoming("B1").result, "hit");
});

test("a restore buys no new answer, and the player can still fire or call the game off", () => {
  const game = rewound();
  game.add(0, "B1", { result: "miss" });
  assert.deepEqual(game.ask("C1"), []);
  game.add(1, "C1", { result: "hit" });
  game.saved = withShot({ ...game.saved, shot: { n: 9, square: "J9" } }, 3, "H8");
  assert.deepEqual(game.show({}), [{ type: "shot", square: "H8", n: 3 }]);
  game.saved.calledOff = true;
  assert.deepEqual(game.show({}), [{ type: "call_off" }]);
});

test("an open fleet's device fires its lost shots again, on its turn and never twice", () => {
  const game = table({ first: 0 });
  const shots = ["B1", "B1", "B2"].map((square, index) => ({ n: 2 * index + 1, square }));
  Object.assign(game, { saved: {}, sent: { shots, answers: [] } });
  assert.deepEqual(game.show({ turn: 1 }), []);
  assert.deepEqual(game.show({ turn: 0 }), [{ type: "shot", square: "B1", n: 1 }]);
  game.add(0, "B1", { result: "miss" });
  assert.deepEqual(game.add(1, "A1", { result: "hit" }), []);
});

test("a game that goes back to before its ending is halted, whatever its version", () => {
  const game = table({ first: 0 });
  const start = game.view;
  game.askForFleet(true);
  assert.ok(!isHalted(game.saved, game.view));
  game.show({ ...start, awaiting: null });
  assert.ok(isHalted(game.saved, game.view));
});

test("a fleet that is not the one in play is never revealed", () => {
  const game = table();
  game.show({ seats: [{ commitment: "another", sealed: true }, {}] });
  assert.deepEqual([game.ask("A1"), game.askForFleet(true)], [[], []]);
});
