import assert from "node:assert/strict";
import { test } from "node:test";
import { RULESETS } from "../../../frontend/static/fairwater/js/rules/rulesets.js";
import {
  fleetFragment,
  parseFleetFragment,
} from "../../../frontend/static/fairwater/js/seat/fleet-link.js";
import {
  afterView,
  dueCommands,
  sealsByDefault,
} from "../../../frontend/static/fairwater/js/seat/outbox.js";
import { digestOf } from "../../../frontend/static/fairwater/js/seat/sealed-fleet.js";
import { fleetOf, SALT, TAB, table } from "./sealed-table.js";

const placing = (turn_seconds, own = {}, other = {}) => ({
  status: "placing",
  now: "2026",
  you: 0,
  rules: { turn_seconds },
  seats: [own, other],
  shots: [],
});

test("sealing is the default against a person at five minutes a turn or less", () => {
  const views = [placing(300), placing(301), placing(null), placing(60, {}, { bot: "hard/1" })];
  assert.deepEqual(views.map(sealsByDefault), [true, false, false, false]);
});

test("the host can neither turn sealing off nor plant a draft", () => {
  const draft = { ships: { carrier: "A1H" }, sender: TAB };
  const slower = placing(600, { draft: { carrier: "B2V" } });
  const saved = afterView({ ...afterView({}, placing(60)), draft }, slower);
  assert.deepEqual(saved.draft, draft);
  assert.deepEqual(dueCommands(saved, slower, TAB), [{ type: "draft", fleet: {} }]);
  assert.deepEqual(dueCommands(saved, placing(600), TAB), []);
});

/** Two drafts were made, and the host has locked the fleet with this commitment. */
function lockedByHost(commitment, more = {}) {
  const game = table();
  const standbys = ["old", "new"].map((each) => ({ fleet: game.fleet, commitment: each, ...more }));
  game.saved = { sealing: true, standbys, draft: { ships: {}, standby: "new", sender: TAB } };
  const due = dueCommands(game.saved, placing(60), TAB);
  game.show({ seats: [{ commitment, sealed: true }, {}] });
  return Object.assign(game, { due });
}

test("a sealed draft goes to the host as a hash alone, and plays once the clock has used it", () => {
  const game = lockedByHost("new", { placedBy: "timer" });
  assert.deepEqual(game.due, [{ type: "draft", fleet: {}, commitment: "new", placed_by: "timer" }]);
  assert.equal(game.saved.locked.passedOver, undefined);
  assert.equal(game.ask("A1")[0].result, "hit");
});

test("the host gets one standby to question, and an older one is noted", () => {
  const game = lockedByHost("old");
  assert.equal(game.saved.locked.passedOver, "new");
  assert.equal(game.ask("A1")[0].result, "hit");
  game.show({ seats: [{ commitment: "new", sealed: true }, {}], awaiting: null });
  assert.deepEqual(game.ask("B1"), []);
});

test("a standby whose ships the host has since seen is not passed off as sealed", () => {
  assert.equal(lockedByHost("new", { seen: true }).show({})[0].type, "fleet");
});

test("a fleet's link is read back in any case, and a damaged one is not", () => {
  for (const ruleset of RULESETS.values()) {
    const carried = {
      seat: 1,
      fleet: fleetOf(ruleset),
      salt: SALT,
      count: 0,
      digest: digestOf([]),
    };
    const fragment = fleetFragment(carried, ruleset);
    for (const same of [fragment, fragment.toUpperCase(), `${fragment}.`]) {
      assert.deepEqual(parseFleetFragment(same, ruleset), carried);
    }
    for (const damaged of [fragment.slice(0, -1), fragment.replace("A1H", "J1H"), "#fleet="]) {
      assert.equal(parseFleetFragment(damaged, ruleset), null);
    }
  }
});
