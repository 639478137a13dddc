import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

const MODULE = "../../../frontend/static/fairwater/js/proof/receipt.js";
const { record: finished } = readFileSync(
  new URL("../../../docs/vectors/records.ndjson", import.meta.url),
  "utf8",
)
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line))
  .find(({ name }) => name === "a resignation");
const live = { ...finished, status: "playing", ending: null, winner: null };

/** Web Storage, which Node lacks, with room for so many characters. */
class Storage {
  #quota;
  constructor(quota = Number.POSITIVE_INFINITY) {
    this.#quota = quota;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (Object.values({ ...this, [key]: text }).join("").length > this.#quota) throw new Error();
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

let tabs = 0;
let listeners;
const newTab = () => import(`${MODULE}?tab=${++tabs}`);
const storedReceipt = async (gameId) => (await newTab()).findReceipt(gameId);

beforeEach(() => {
  listeners = [];
  globalThis.localStorage = new Storage();
  globalThis.addEventListener = (_, listener) => listeners.push(listener);
});

async function opened(gameId, ...views) {
  const receipt = (await newTab()).openReceipt(gameId);
  for (const view of views) receipt.saw(view);
  return receipt;
}

test("two tabs keep each other's lines", async () => {
  const [one, other] = [await opened("g", live), await opened("g", live)];
  one.sendingShot(7, "A1");
  other.sendingShot(7, 99);
  one.sendingResign();
  assert.deepEqual((await storedReceipt("g")).sent, [
    "seat 0's shot 7: A1",
    "seat 0's shot 7: J10",
    "seat 0's resignation: yes",
  ]);
});

test("a tab whose write was overwritten puts it back", async () => {
  const [one, other] = [await opened("g", live), await opened("g", live)];
  const [[key, before]] = Object.entries(localStorage);
  one.sendingShot(7, "A1");
  localStorage[key] = before;
  other.sendingShot(7, "B2");
  for (const listener of listeners) listener({ key, newValue: localStorage[key] });
  assert.equal((await storedReceipt("g")).sent.length, 2);
});

test("a draft that is sent again becomes the last", async () => {
  const receipt = await opened("g", live);
  for (const carrier of ["A1H", "A2H", "A1H"]) receipt.sendingDraft({ carrier });
  receipt.saw(live);
  assert.equal((await storedReceipt("g")).sent.at(-1), "seat 0's draft: A1H,-,-,-,-");
});

for (const [name, storage] of [
  ["missing", undefined],
  ["full", new Storage(0)],
]) {
  test(`where storage is ${name}, the receipt lasts as long as the page`, async () => {
    globalThis.localStorage = storage;
    const tab = await newTab();
    const receipt = tab.openReceipt("g");
    receipt.saw(live);
    receipt.sendingResign();
    assert.deepEqual(tab.findReceipt("g").sent, ["seat 0's resignation: yes"]);
    assert.equal(await storedReceipt("g"), null);
  });
}

test("a damaged receipt counts as none", async () => {
  await opened("g", live);
  const [key] = Object.keys(localStorage);
  for (const damage of ["{", "null", '{"receipt": {"saw": 1}}']) {
    localStorage[key] = damage;
    assert.equal(await storedReceipt("g"), null);
  }
});

test("a game that was over when it was opened leaves no receipt", async () => {
  await opened("g", finished);
  assert.deepEqual(Object.keys(localStorage), []);
});

test("the oldest finished games go first, and nothing else is touched", async (context) => {
  let clock = 0;
  context.mock.method(Date, "now", () => ++clock);
  localStorage.setItem("sound", "off");
  const { openReceipt } = await newTab();
  openReceipt("unfinished").saw(live);
  for (let game = 0; game < 201; game++) {
    const receipt = openReceipt(`g${game}`);
    receipt.saw(live);
    receipt.saw(finished);
  }
  const { findReceipt } = await newTab();
  const kept = ["unfinished", "g1", "g2", "g200"].filter(findReceipt);
  assert.deepEqual(kept, ["unfinished", "g2", "g200"]);
  assert.equal(Object.keys(localStorage).length, 201);
  assert.equal(localStorage.sound, "off");
});

test("full storage gives up an old receipt for a new one", async () => {
  await opened("old", live, finished);
  const [[key, text]] = Object.entries(localStorage);
  globalThis.localStorage = new Storage(text.length + 100);
  localStorage.setItem(key, text);
  await opened("new", live);
  assert.equal(await storedReceipt("old"), null);
  assert.ok(await storedReceipt("new"));
});

test("a receipt that release 1.1 saved in mid-game carries on", async () => {
  const old = { format: 1, seats: ["0"], saw: ["game: g"], early: [], sent: [], signed: [] };
  const receipt = { ...old, also_saw: ["aim 1: 0 A1"] };
  localStorage.setItem("fairwater/1 receipt g", JSON.stringify({ rank: 1, receipt }));
  const carried = await opened("g");
  await carried.sawEvent({ type: "fired", n: 1, seat: 0, square: "B2" });
  assert.equal(carried.problem().kind, "conflict");
  assert.deepEqual(JSON.parse(localStorage.getItem("fairwater/1 receipt g")).receipt, {
    ...old,
    saw: ["game: g", "aim 1: 0 A1", "aim 1: 0 B2"],
  });
});
