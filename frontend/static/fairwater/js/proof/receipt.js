// What this device saw and sent in one game. Its lists only grow, so a server cannot overwrite
// what it once said, and two tabs merge by taking the union.

import { squareName } from "../rules/board.js";
import { claims, positions } from "./claims.js";
import { LISTS, load, store, whenAnotherTabStores } from "./receipt-storage.js";

/** @import { Fleet, View } from "../rules/view.js" */

/**
 * @typedef {object} Receipt
 * @property {number} format
 * @property {string[]} seats the seats that the device held
 * @property {string[]} saw every claim that the server made
 * @property {string[]} early what it saw in time to bind the server
 * @property {string[]} sent its moves, oldest first
 */

/** @type {Map<string, Receipt>} This page's own copies, which outlive a failure to store. */
const remembered = new Map();

/**
 * @param {(Partial<Receipt> | undefined)[]} parts
 * @returns {Receipt}
 */
function union(...parts) {
  /** @type {Receipt} */
  const receipt = { format: 1, seats: [], saw: [], early: [], sent: [] };
  for (const list of LISTS) {
    receipt[list] = [...new Set(parts.flatMap((part) => part?.[list] ?? []))];
  }
  return receipt;
}

/**
 * This device's receipt for a game, or null if it never saw the game live.
 * @param {string} gameId
 */
export function findReceipt(gameId) {
  const receipt = union(load(gameId), remembered.get(gameId));
  return receipt.saw.length ? receipt : null;
}

/**
 * Which of the server's promises this view shows before anything could have been learnt.
 * @param {View} view
 * @param {string[]} sent
 */
function inTime({ status, you, seats, shots }, sent) {
  if (status === "finished") return [];
  const early = [0, 1]
    .filter((seat) => seats[seat].commitment && shots.every((shot) => shot.seat === seat))
    .filter((seat) => !sent.some((line) => line.startsWith(`seat ${1 - seat}'s shot`)))
    .map((seat) => `seat ${seat}'s commitment`);
  const own = you === null ? null : seats[you];
  const shipless = own && !own.commitment && !Object.keys(own.draft ?? {}).length;
  return shipless && !sent.length ? ["terms", ...early] : early;
}

/**
 * Call `saw` with every view from the server, and each `sending…` just before sending.
 * @param {string} gameId
 */
export function openReceipt(gameId) {
  /** @type {number | null} */
  let seat = null;
  let playing = false;

  /** @param {Receipt} receipt */
  function keep(receipt) {
    remembered.set(gameId, receipt);
    if (JSON.stringify(receipt) !== JSON.stringify(load(gameId))) store(gameId, receipt, playing);
  }

  /** @type {(subject: string, value: string) => void} */
  function sending(subject, value) {
    const line = `seat ${seat}'s ${subject}: ${value}`;
    const receipt = union(findReceipt(gameId) ?? undefined);
    keep({ ...receipt, sent: [...receipt.sent.filter((each) => each !== line), line] });
  }

  // Two tabs that write at once overwrite each other. The loser puts its lines back.
  whenAnotherTabStores(gameId, () => keep(union(load(gameId), remembered.get(gameId))));

  return {
    /** @param {View} view */
    saw(view) {
      const before = findReceipt(gameId) ?? undefined;
      if (!before && view.status === "finished") return;
      seat = view.you ?? seat;
      playing = seat !== null && view.status !== "finished";
      keep(
        union(before, {
          seats: seat === null ? [] : [String(seat)],
          saw: claims(view).map(([subject, value]) => `${subject}: ${value}`),
          early: inTime(view, before?.sent ?? []),
        }),
      );
    },
    /** @param {Partial<Fleet>} draft */
    sendingDraft: (draft) => sending("draft", positions(draft)),
    /** @type {(fleet: Fleet, salt: string) => void} */
    sendingFleet: (fleet, salt) => sending("fleet", `${positions(fleet)} ${salt}`),
    /** @type {(n: number, square: string | number) => void} */
    sendingShot: (n, square) =>
      sending(`shot ${n}`, typeof square === "number" ? squareName(square) : square),
    sendingResign: () => sending("resignation", "yes"),
  };
}
