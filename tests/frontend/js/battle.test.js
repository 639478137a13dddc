import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Battle } from "../../../frontend/static/fairwater/js/rules/battle.js";
import { squareName } from "../../../frontend/static/fairwater/js/rules/board.js";
import { afterReveals } from "../../../frontend/static/fairwater/js/rules/outcome.js";
import { RULESETS } from "../../../frontend/static/fairwater/js/rules/rulesets.js";

const FILE = new URL("../../../docs/vectors/battles.json", import.meta.url);
const { battles, reveals } = JSON.parse(readFileSync(FILE, "utf8"));

const names = (squares) => [...squares].sort((one, other) => one - other).map(squareName);

for (const { ruleset, first, fleets, steps, outcome, first_lies, known } of battles) {
  test(`${ruleset}, seat ${first} first, ${outcome.ending}: every step is Python's`, () => {
    let battle = new Battle({ ruleset: RULESETS.get(ruleset), first });
    for (const { shot, turns, fault } of steps) {
      const { n, seat, square, ...told } = shot;
      assert.equal(battle.outcome, null);
      if (!first_lies[1 - seat])
        assert.deepEqual(battle.trueAnswer(fleets[1 - seat], seat, square), told);
      const waiting = battle.after({ n, seat, square });
      battle = waiting.after(shot);
      assert.deepEqual([waiting.turn, battle.turn], turns);
      assert.equal(battle.fault({ n: fault[0], seat: fault[1], square: fault[2] }), fault[3]);
    }
    assert.deepEqual(battle.outcome, outcome);
    for (const seat of [0, 1]) {
      assert.equal(battle.firstLie(seat, fleets[seat])?.shot.n ?? null, first_lies[seat]);
      const { misses, openHits, sunk } = battle.knownTo(seat);
      const ships = sunk.map(({ ship }) => ship);
      const learnt = { misses: names(misses), open_hits: names(openHits), sunk: ships };
      assert.deepEqual(learnt, known[seat]);
    }
  });
}

test("reveals change an outcome as they do in Python", () => {
  for (const { decided, lied, unrevealed, outcome } of reveals) {
    assert.deepEqual(afterReveals(decided, lied, unrevealed), outcome);
  }
});
