import assert from "node:assert/strict";
import { test } from "node:test";
import { createPacer } from "../../../frontend/static/fairwater/js/game/battle/pacing.js";

globalThis.matchMedia = () => ({ matches: false });

const [PERSON, BOT] = [0, 1];
const shot = (seat, result) => ({ seat, result });
const game = (shots, fields) => ({
  status: "playing",
  seats: [{ bot: null }, { bot: "hard/1" }],
  rules: { turn_seconds: null },
  turn: PERSON,
  shots,
  ...fields,
});
const run = (hits) => [
  shot(PERSON, "miss"),
  ...Array(hits).fill(shot(BOT, "hit")),
  shot(BOT, "miss"),
];

/** The moments, in ms, at which each held shot of `view` appears. */
function moments({ mock: { timers } }, view) {
  timers.enable({ apis: ["setTimeout", "Date"] });
  const seen = [];
  const paced = createPacer(game([]), () => seen.push(Date.now()));
  for (; paced(view) !== view; timers.tick(10)) {
    const { turn, awaiting, shots } = paced(view);
    assert.deepEqual([turn, awaiting, shots.length], [BOT, null, 1 + seen.length]);
  }
  return seen;
}

test("a bot's run of hits is shown shot by shot", (context) => {
  assert.deepEqual(moments(context, game(run(3))), [650, 1500, 2350, 3200]);
});

test("a long run takes little of the player's turn", (context) => {
  const seen = moments(context, game(run(14), { rules: { turn_seconds: 15 } }));
  assert.equal(seen.length, 15);
  assert.ok(seen.at(-1) <= 15_000 / 4);
});

test("a bot's shot at a sealed fleet is held once, not again for its answer", (context) => {
  const { timers } = context.mock;
  timers.enable({ apis: ["setTimeout"] });
  const paced = createPacer(game([]), () => {});
  const asked = game([shot(PERSON, "miss")], { unanswered: { seat: BOT }, awaiting: {} });
  assert.equal(paced(asked).unanswered, null);
  timers.tick(650);
  assert.equal(paced(asked), asked);
  const answered = game(run(0));
  assert.equal(paced(answered), answered);
});

test("turns played in another tab are skipped", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const view = game([...run(2), ...run(1), shot(PERSON, "hit")]);
  assert.equal(createPacer(game([]), () => {})(view), view);
});
