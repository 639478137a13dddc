import assert from "node:assert/strict";
import { test } from "node:test";
import { checkDay } from "../../../frontend/static/fairwater/js/daily/check.js";
import { withDay } from "../../../frontend/static/fairwater/js/daily/receipt.js";
import {
  againstExpert,
  shareText,
  standingText,
} from "../../../frontend/static/fairwater/js/daily/words.js";

// From the Python side, so this also holds the twins together.
const DATE = "2027-01-31";
const DAY = {
  commitment: "5b6fff08c7568f7507911c1016b040dbf89dbc938ecdcd5cc7f02403e67bbbb8",
  fleet: { carrier: "A1H", battleship: "J1V", cruiser: "C5H", submarine: "E7V", destroyer: "I10H" },
  salt: "1".repeat(64),
  par: { "easy/1": 92, "medium/1": 53, "hard/1": 56, "expert/1": 51 },
};

const seen = (...days) => days.reduce(withDay, null);
const start = { commitment: DAY.commitment, shots: [] };
const miss = (square) => ({ n: 1, seat: 0, square, result: "miss" });
const [HONEST, LIE] = [miss("A2"), miss("A1")].map((shot) => ({ ...start, shots: [shot] }));

async function statuses(changes, receipt = seen(start, HONEST)) {
  const { findings } = await checkDay(
    DATE,
    { ...DAY, par: { "easy/1": DAY.par["easy/1"] }, ...changes },
    receipt,
  );
  return findings.map(({ status }) => status).join(" ");
}

test("an honest day holds, and each bot replays to the server's score", async () => {
  assert.equal(await statuses({ par: DAY.par }), "holds holds holds");
  assert.equal(await statuses({}, seen(HONEST)), "partial holds holds");
});

test("each way of cheating fails", async () => {
  assert.equal(await statuses({ salt: "2".repeat(64) }), "fails holds holds");
  assert.equal(await statuses({}, seen(start, LIE)), "holds fails holds");
  assert.equal(await statuses({ par: { "easy/1": 17 } }), "holds holds fails");
  assert.equal(await statuses({ par: { "easy/9": 17 } }), "holds holds unknown");
  assert.equal(await statuses({ fleet: { ...DAY.fleet, destroyer: "A1V" } }), "fails");
  assert.equal(await statuses({ fleet: { carrier: "A1H" } }), "fails");
});

test("the site can take back neither an answer nor the hash", async () => {
  assert.equal(await statuses({}, seen(start, LIE, start, HONEST)), "holds fails holds");
  const other = { commitment: "0".repeat(64) };
  const swapped = seen({ ...start, ...other }, { ...HONEST, ...other }, start, HONEST);
  assert.equal(await statuses({}, swapped), "fails holds holds");
});

test("another player's run on the same device accuses nobody", async () => {
  const second = { ...start, shots: [miss("B2")] };
  assert.equal(await statuses({}, seen(start, HONEST, start, second)), "holds holds holds");
});

test("what is shared holds no square", () => {
  const results = [...Array(11).fill("miss"), "hit", "sunk"];
  const shots = results.map((result) => ({ square: "C5", result }));
  assert.equal(
    shareText("Harbour", DATE, { shots, par: { "hard/1": 50, "expert/1": 44 } }),
    `Harbour · The daily fleet · 31 January 2027\nSunk in 13 shots · Expert: 44\n${"🟦".repeat(11)}💥\n🚢`,
  );
});

test("you are never counted among the others", () => {
  const day = { date: DATE, shots: Array(40), scores: { 38: 1, 40: 2, 51: 3 }, in_scores: true };
  assert.equal(standingText(day), "You beat 3 of 5 other players. 1 has the same score.");
  assert.equal(
    standingText({ ...day, in_scores: false }),
    "You beat 3 of 6 other players. 2 have the same score.",
  );
  assert.match(standingText({ ...day, scores: { 40: 1 } }), /^Nobody else/);
  assert.deepEqual(
    [39, 40, 41].map((par) => againstExpert({ ...day, par: { "expert/1": par } })),
    ["Expert needed 39.", "You tied with Expert.", "You beat Expert, which needed 41."],
  );
});
