import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { parseSquare } from "../../../frontend/static/fairwater/js/rules/board.js";
import { fleetText } from "../../../frontend/static/fairwater/js/rules/commitments.js";
import { fits, positionsOf } from "../../../frontend/static/fairwater/js/rules/fleet.js";
import { randomFleet } from "../../../frontend/static/fairwater/js/rules/random-fleet.js";
import { sha256 } from "../../../frontend/static/fairwater/js/rules/sha256.js";

const FLEET = {
  carrier: "A1H",
  battleship: "J1V",
  cruiser: "C5H",
  submarine: "E7V",
  destroyer: "I10H",
};

test("SHA-256 agrees with Node's at every length across several blocks", () => {
  for (let length = 0; length < 300; length++) {
    const text = "fairwater ⚓ ".repeat(30).slice(0, length);
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
  }
});

test("a fleet's commitment is the published one", () => {
  assert.equal(
    sha256(fleetText("k3jx9qp2m7za", 0, FLEET, "a1".repeat(32))),
    "363a8dd2d6b74f4b41e438466dd75c48f76a8d200b94571fb0f21287afddc177",
  );
});

test("squares are read as people type them", () => {
  assert.deepEqual([" b 7 ", "J10", "K1", "A0", ""].map(parseSquare), [61, 99, null, null, null]);
});

test("ships may touch, but not overlap or leave the board", () => {
  assert.equal(positionsOf("carrier").length, 120);
  assert.ok(fits({ ...FLEET, destroyer: "A2H" }));
  assert.ok(!fits({ ...FLEET, destroyer: "A1V" }));
  assert.ok(!fits({ ...FLEET, destroyer: "J10H" }));
});

test("a random fleet keeps the ships that were placed", () => {
  const fleet = randomFleet({ carrier: "F10H" });
  assert.equal(fleet.carrier, "F10H");
  assert.equal(Object.keys(fleet).length, 5);
  assert.ok(fits(fleet));
});
