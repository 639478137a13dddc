// One game's receipt and saved state, kept in step with what the host shows. Whichever page is
// open, this alone says what the host may be sent.

import { findReceipt, openReceipt, signaturesChecked } from "../proof/receipt.js";
import { afterView, dueCommands, holdsFleet, unsentShot } from "./outbox.js";
import { openSavedGame } from "./saved-game.js";
import { listSealedGame } from "./sealed-games.js";

/** @import { View } from "../rules/view.js" */
/** @import { Command } from "./outbox.js" */
/** @import { Sent } from "./sealed-fleet.js" */

/** @typedef {ReturnType<typeof openGuard>} Guard */

export const TAB = 1 + Math.random();

/**
 * What the receipt says that this device sent, oldest first. It is stored apart from the saved
 * game, so it knows of moves that the other failed to keep.
 * @type {(gameId: string, seat: number) => Sent}
 */
function sentBy(gameId, seat) {
  const lines = (findReceipt(gameId)?.sent ?? []).join("\n");
  /** @param {string} kind */
  const moves = (kind) =>
    [...lines.matchAll(new RegExp(`^seat ${seat}'s ${kind} (\\d+): (\\w+)`, "gm"))].map(
      ([, n, square]) => ({ n: Number(n), square }),
    );
  const seals = [...lines.matchAll(/'s seal: (\w+)/g)].map(([, commitment]) => commitment);
  return { shots: moves("shot"), answers: moves("answer"), seals };
}

/**
 * @param {string} gameId
 * @param {() => void} onChange never called before this returns
 */
export function openGuard(gameId, onChange) {
  const receipt = openReceipt(gameId, onChange);
  const storage = openSavedGame(gameId, stored);
  /** @type {View} The latest. */
  let view;
  /** @type {Sent} */
  let sent = { shots: [], answers: [], seals: [] };
  let notedSeal = false;
  const saved = () => storage.written(view.you);

  function stored() {
    if (view && view.you !== null) keepTrack(view.seats[view.you]);
    onChange();
  }

  /** @param {View["seats"][number]} own */
  function keepTrack(own) {
    const { locked, sealed, standbys } = saved();
    if (view.status === "finished" || own.fleet) return listSealedGame(gameId, false);
    if (sealed || standbys) listSealedGame(gameId, true);
    // No `seal` was sent for these, but the receipt must know that the host was not given the fleet.
    if ((locked?.imported || locked?.standby) && !notedSeal) {
      if (locked.passedOver) receipt.sendingSeal(locked.passedOver);
      receipt.sendingSeal(locked.commitment);
      notedSeal = true;
    }
  }

  /** @param {View} next which the receipt has seen */
  async function follow(next) {
    view = next;
    const { you, status, awaiting } = next;
    if (you === null || status === "finished") return;
    const sentSoFar = sentBy(gameId, you);
    sent = sentSoFar;
    /** @param {boolean} [signedEnding] */
    const update = (signedEnding) =>
      storage.update(you, (saved) => afterView(saved, next, { signedEnding, sent: sentSoFar }));
    const updated = update();
    if (awaiting?.what !== "reveal") return updated;
    await signaturesChecked();
    // A signature that could not be checked yet, as when the site's keys did not load, is no fault.
    return update(receipt.signedEnding() || (receipt.problem() ? false : undefined));
  }

  return {
    receipt,
    storage,
    follow,
    /** @param {View} next just as the server sent it */
    async see(next) {
      await Promise.all([receipt.saw(next), follow(next)]);
      if (next.you !== null) keepTrack(next.seats[next.you]);
    },
    due: () => dueCommands(saved(), view, TAB, sent),
    unsentShot: () => unsentShot(storage.expected(view.you), view, sent),
    /** Whether this device had the sealed fleet in play, and has it no more. */
    hasLostFleet: () =>
      !holdsFleet(saved(), view) && sent.seals.includes(view.seats[view.you ?? 0].commitment ?? ""),

    /** @param {Command} command about to be sent, to be written in the receipt */
    sending(command) {
      const { type, n, fleet, salt } = command;
      const { locked, sealed } = saved();
      if (type === "draft") receipt.sendingDraft(fleet);
      if (type === "shot") receipt.sendingShot(n, command.square);
      if (type === "resign") receipt.sendingResign();
      if (type === "seal" && locked) receipt.sendingSeal(locked.commitment);
      if (type === "answer" && sealed) {
        receipt.sendingAnswer(n, sealed.shots[n - 1].square, sealed.shots[n - 1]);
      }
      if (type === "fleet" && sealed?.revealed) receipt.sendingReveal(fleet, salt, sealed.revealed);
      else if (type === "fleet") receipt.sendingFleet(fleet, salt);
    },
  };
}
