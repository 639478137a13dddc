// The player's draft and its confirmation, open or sealed, as this device keeps them.

import { fleetText, newSalt } from "../rules/commitments.js";
import { seatOf } from "../rules/own-pace.js";
import { phaseOf } from "../rules/phase.js";
import { randomFleet } from "../rules/random-fleet.js";
import { rulesetOf } from "../rules/rulesets.js";
import { sha256 } from "../rules/sha256.js";
import { gameId } from "./address.js";
import { TAB } from "./guard.js";
import { sameShips, sealsByDefault } from "./outbox.js";
import { openSavedGame } from "./saved-game.js";
import { seal } from "./sealed-fleet.js";

/** @import { Fleet, View } from "../rules/view.js" */
/** @import { Guard } from "./guard.js" */
/** @import { Locked, Saved } from "./outbox.js" */

/** @typedef {(change: (saved: Saved) => Saved, durable?: boolean) => Promise<void> | undefined} Save */

/** @type {(view: View, seat: number, fleet: Fleet, salt: string) => string} */
export const commitmentOf = (view, seat, fleet, salt) =>
  sha256(fleetText(gameId, seat, fleet, salt, rulesetOf(view)));

/**
 * Take ships that were placed for this page's game to another, whose page will send them.
 * @type {(saved: Saved, next: View) => Promise<void>}
 */
export async function carryShips({ draft, locked }, next) {
  const { id, you, seats } = next;
  if (you === null || seats[you].commitment) return;
  const [fleet, salt] = [locked?.fleet, newSalt()];
  const kept = fleet
    ? {
        locked: {
          fleet,
          salt,
          commitment: sha256(fleetText(id, you, fleet, salt, rulesetOf(next))),
        },
      }
    : { draft };
  await openSavedGame(id, () => {}).update(you, (saved) => ({ ...saved, ...kept }), true);
}

/** @type {(saved: Saved) => Saved} */
const unsealed = (saved) => ({
  ...saved,
  sealing: false,
  standbys: saved.standbys?.map((each) => ({ ...each, seen: true })),
});

/**
 * @param {{ view: View }} state
 * @param {Guard["storage"]} storage
 * @param {{ save: Save, act: Save }} saving `act` is for what the player does
 */
export function createPlacing(state, storage, { save, act }) {
  const expected = () => storage.expected(seatOf(state.view));
  const canStore = () => storage.status() !== "refused";
  const isLocked = () => Boolean(expected().locked) || phaseOf(state.view) !== "placing";
  const isSealing = () => canStore() && (expected().sealing ?? sealsByDefault(state.view));

  /** @type {(seat: number, fleet: Fleet, how?: Partial<Locked>) => Locked} */
  function salted(seat, fleet, how) {
    const salt = newSalt();
    return { fleet, salt, commitment: commitmentOf(state.view, seat, fleet, salt), ...how };
  }

  /** @type {(ships: Partial<Fleet>) => Pick<Locked, "fleet" | "placedBy">} */
  function finished(ships) {
    const fleet = randomFleet(ships, rulesetOf(state.view));
    return { fleet, placedBy: sameShips(fleet, ships) ? undefined : "timer" };
  }

  /**
   * Without storage the fleet is open, and it stays so if storage comes back: the host has seen it.
   * @type {(change: (saved: Saved) => Saved) => void}
   */
  function place(change) {
    const open = !canStore();
    act((saved) => (saved.locked ? saved : change(open ? unsealed(saved) : saved)), isSealing());
  }

  /** @param {Partial<Fleet>} ships */
  function saveDraft(ships) {
    const you = seatOf(state.view);
    if (isLocked() || you === null) return;
    // Even while the clock waits for the opponent, since this page may be frozen when it starts.
    const timed = state.view.rules.placement_seconds;
    const whole = isSealing() && timed && Object.keys(ships).length ? finished(ships) : null;
    const standby = whole && salted(you, whole.fleet, whole);
    place((saved) => {
      const draft = { ships, sender: TAB };
      if (!(standby && saved.sealing)) return { ...saved, draft };
      const standbys = [...(saved.standbys ?? []), standby];
      return { ...saved, draft: { ...draft, standby: standby.commitment }, standbys };
    });
  }

  /** @type {(fleet: Fleet, how?: Partial<Locked>) => void} */
  function confirm(fleet, how) {
    const [{ view }, you] = [state, seatOf(state.view)];
    if (isLocked() || you === null) return;
    const [locked, sealed] = [salted(you, fleet, how), seal(view, you, fleet)];
    place((saved) => ({ ...saved, locked, sealed: saved.sealing ? sealed : undefined }));
  }

  /** @returns {Partial<Fleet>} */
  const draft = () => expected().locked?.fleet ?? expected().draft?.ships ?? {};

  // A draft that the last page did not get to the server is this one's to send.
  if (phaseOf(state.view) === "placing") {
    save(({ draft, ...rest }) => ({
      ...rest,
      draft: draft?.sender ? { ...draft, sender: TAB } : draft,
    }))?.then(() => {
      // Release 1.1 saved no standby.
      if (isSealing() && !expected().standbys && Object.keys(draft()).length) saveDraft(draft());
    });
  }

  return {
    isLocked,
    sealing: () => ({ on: isSealing(), possible: canStore() }),
    /** @param {boolean} sealing turning it on clears the board, which the host has seen */
    chooseSealing: (sealing) =>
      act((saved) => {
        if (saved.locked || saved.sealing === sealing) return saved;
        const ships = sealing ? {} : (saved.draft?.ships ?? {});
        return { ...(sealing ? saved : unsealed(saved)), sealing, draft: { ships, sender: TAB } };
      }),
    draft,
    saveDraft,
    confirm,
    /** Time is all but up. */
    confirmByClock() {
      const whole = finished(draft());
      confirm(whole.fleet, { ...whole, byClock: true });
    },
  };
}
