// The page's one copy of the game, and all that the player can do to it.

import { api } from "../api.js";
import { fleetText, newSalt } from "../rules/commitments.js";
import { randomFleet } from "../rules/random-fleet.js";
import { rulesetOf } from "../rules/rulesets.js";
import { sha256 } from "../rules/sha256.js";
import { gameId } from "./address.js";
import { createClock } from "./clock.js";
import { openGuard, TAB } from "./guard.js";
import { holdsFleet, isHalted, sameShips, sealsByDefault, withShot } from "./outbox.js";
import { carriedOver, catchUp, handOver, seal, share } from "./sealed.js";
import { createSender } from "./sender.js";
import { openSocket } from "./socket.js";
import { phaseOf } from "./words.js";

/** @import { Fleet, View } from "../rules/view.js" */
/** @import { Carried } from "./fleet-link.js" */
/** @import { Command, Locked, Saved } from "./outbox.js" */
/** @import { Connection } from "./socket.js" */

/**
 * @typedef {object} State
 * @property {View} view just as the server sent it
 * @property {Connection} connection
 * @property {boolean[]} online empty until the server has said
 * @property {"rematch" | "withdraw_rematch" | null} rematch the command on its way, which is not
 *   saved, because an offer lapses with the page
 * @property {string} refusal why the last command failed, if it did
 * @property {boolean} searching whether a search for a stranger is moving on to another game
 * @property {string[]} notices things that happened once, until the player has read them
 *
 * @typedef {ReturnType<typeof openSession>} Session
 */

const WORTH_RETRYING = ["rate_limited", "unavailable", "server_error"];
// The game moved on while the command was on its way. The next view says all there is to say.
const STALE_CODES = ["fleet_locked", "wrong_status", "stale_shot", "not_your_turn"];

/** @type {(view: View, frame: any) => View} */
function afterEvent(view, { type, version, deadline, turn, shot, n, seat, square, at }) {
  const next = { ...view, version, deadline, awaiting: null, unanswered: null };
  if (type === "shot") return { ...next, turn, shots: [...view.shots, shot] };
  const unanswered = { n, seat, square, at };
  return { ...next, turn: 1 - seat, awaiting: { what: "answer", n, square }, unanswered };
}

/** @type {(saved: Saved) => Saved} */
const unsealed = (saved) => ({
  ...saved,
  sealing: false,
  standbys: saved.standbys?.map((each) => ({ ...each, seen: true })),
});

/**
 * @param {View} first
 * @param {() => void} onChange never called before this returns
 */
export function openSession(first, onChange) {
  /** @type {State} */
  const state = {
    view: first,
    connection: "connecting",
    online: [],
    rematch: null,
    refusal: "",
    searching: false,
    notices: [],
  };
  const clock = createClock(first.now);
  const guard = openGuard(gameId, changed);
  const { receipt, storage } = guard;
  const saved = () => storage.written(state.view.you);
  const expected = () => storage.expected(state.view.you);
  const canStore = () => storage.status() !== "refused";
  let joining = false;
  /** @type {(frame: any) => void} */
  let onTalk = () => {};

  const mayChange = first.status !== "finished" || (first.you !== null && !first.rematch);
  const path = `/ws/games/${gameId}/?frames=2`;
  const socket = mayChange ? openSocket(path, { onFrame, onConnection }) : null;
  const sync = () => socket?.send({ type: "sync" });
  const sender = createSender({ due, send });

  function due() {
    if (state.connection !== "live") return [];
    return state.rematch ? [{ type: state.rematch }] : guard.due();
  }

  /** @param {Command} command */
  function send(command) {
    guard.sending(command);
    socket?.send(command);
  }

  function changed() {
    sender.flush();
    onChange();
  }

  /** @type {(change: (saved: Saved) => Saved, durable?: boolean) => Promise<void> | undefined} */
  const save = (change, durable) =>
    state.view.you === null ? undefined : storage.update(state.view.you, change, durable);

  /** @type {typeof save} */
  function act(change, durable) {
    state.refusal = "";
    const saving = save(change, durable);
    onChange();
    return saving;
  }

  /** @param {View} view which the receipt has seen */
  function takeView(view) {
    state.view = view;
    const offered = view.you !== null && view.rematch_offers[view.you];
    if (view.rematch || offered === (state.rematch === "rematch")) state.rematch = null;
    guard.follow(view);
  }

  /** @param {any} frame */
  function onFrame(frame) {
    if (joining) return;
    if (frame.type === "said" || frame.command === "say") return onTalk(frame);
    const { view } = state;
    const isEvent = frame.type === "shot" || frame.type === "fired";
    if (isEvent) receipt.sawEvent(frame);
    if (frame.type === "state") {
      // A page that is loaded afresh is told why its sign-in ended.
      if (view.you !== null && frame.game.you === null) {
        api("GET", "me/").catch(({ code }) => code === "unauthenticated" && location.reload());
      }
      clock.set(frame.game.now);
      receipt.saw(frame.game);
      takeView(frame.game);
    } else if (isEvent && frame.version === view.version + 1) {
      takeView(afterEvent(view, frame));
    } else if (isEvent) {
      sync();
    } else if (frame.type === "presence") {
      state.online = frame.online;
    } else if (frame.type === "pong") {
      clock.set(frame.now);
      // An ending whose signature could not be checked is asked for again.
      const toReveal = view.decision && saved().sealed && !saved().sealed?.revealed;
      if (frame.version !== view.version || toReveal) sync();
    } else if (frame.type === "error" && !WORTH_RETRYING.includes(frame.code)) {
      onRefusal(frame);
    }
    changed();
  }

  /** @param {{ code: string, detail: string, command?: string }} error */
  function onRefusal({ code, detail, command = "" }) {
    const aboutRematch = command.endsWith("rematch");
    if (STALE_CODES.includes(code) && !aboutRematch) return sync();
    state.refusal = detail;
    if (aboutRematch) state.rematch = null;
    else if (code === "already_fired") save((saved) => ({ ...saved, shot: undefined }));
    else sender.giveUp(command);
  }

  /** @param {Connection} connection */
  function onConnection(connection) {
    state.connection = connection;
    sender.startOver();
    onChange();
  }

  const isLocked = () => Boolean(expected().locked) || phaseOf(state.view) !== "placing";
  const isSealing = () => canStore() && (expected().sealing ?? sealsByDefault(state.view));

  function pendingShot() {
    const { view } = state;
    const inTheAir = view.status === "playing" && view.unanswered?.seat === view.you;
    return (inTheAir ? view.unanswered : guard.unsentShot())?.square ?? null;
  }

  /** @type {(seat: number, fleet: Fleet, salt: string) => string} */
  const commitmentOf = (seat, fleet, salt) =>
    sha256(fleetText(gameId, seat, fleet, salt, rulesetOf(state.view)));

  /** @type {(seat: number, fleet: Fleet, how?: Partial<Locked>) => Locked} */
  function salted(seat, fleet, how) {
    const salt = newSalt();
    return { fleet, salt, commitment: commitmentOf(seat, fleet, salt), ...how };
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
    const { you, deadline } = state.view;
    if (isLocked() || you === null) return;
    const whole = isSealing() && deadline && Object.keys(ships).length ? finished(ships) : null;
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
    const { view } = state;
    if (isLocked() || view.you === null) return;
    const [locked, sealed] = [salted(view.you, fleet, how), seal(view, view.you, fleet)];
    place((saved) => ({ ...saved, locked, sealed: saved.sealing ? sealed : undefined }));
  }

  /** @returns {Partial<Fleet>} */
  const draft = () => expected().locked?.fleet ?? expected().draft?.ships ?? {};

  /** @param {State["rematch"]} command */
  function sendRematch(command) {
    Object.assign(state, { rematch: command, refusal: "" });
    changed();
  }

  receipt.saw(first);
  takeView(first);
  // A draft that the last page did not get to the server is this one's to send.
  if (phaseOf(first) === "placing") {
    save(({ draft, ...rest }) => ({
      ...rest,
      draft: draft?.sender ? { ...draft, sender: TAB } : draft,
    }))?.then(() => {
      // Release 1.1 saved no standby.
      if (isSealing() && !expected().standbys && Object.keys(draft()).length) saveDraft(draft());
    });
  }

  return {
    state,
    clock,
    storage,
    saved,
    save,
    isLocked,
    pendingShot,
    hostProblem: receipt.problem,
    hasLostFleet: guard.hasLostFleet,
    isHalted: () => isHalted(saved(), state.view),
    /**
     * A socket learns who you are when it connects, so taking a seat needs a new one. Meanwhile
     * the old one would show the game as a watcher sees it.
     */
    async join() {
      joining = true;
      try {
        await api("POST", `games/${gameId}/join/`);
      } finally {
        // Even after an error: the seat may be ours and only the reply lost.
        joining = false;
        socket?.reconnect();
      }
    },
    /** @param {string} text */
    addNotice(text) {
      state.notices.push(text);
      queueMicrotask(onChange);
    },

    /** The view, with the player's own ships where only this device has them. */
    viewWithOwnFleet() {
      const { view } = state;
      const fleet = holdsFleet(saved(), view) ? saved().locked?.fleet : null;
      if (!fleet) return view;
      const seats = view.seats.map((seat, n) => (n === view.you ? { ...seat, fleet } : seat));
      return /** @type {View} */ ({ ...view, seats });
    },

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

    mayFire() {
      const { status, you, turn, awaiting } = state.view;
      const ended = saved().sealed?.revealed === "ending";
      return status === "playing" && turn === you && !awaiting && !pendingShot() && !ended;
    },
    /** @param {string} square */
    fire(square) {
      const n = state.view.shots.length + 1;
      act((saved) => withShot(saved, n, square));
    },
    /** @param {string} phrase */
    say: (phrase) => socket?.send({ type: "say", phrase }),
    /** @param {typeof onTalk} listener gets each phrase, and each refusal of one */
    onTalk(listener) {
      onTalk = listener;
    },
    resign: () => act((saved) => ({ ...saved, resigned: true })),
    callOff: () => act((saved) => ({ ...saved, calledOff: true })),
    offerRematch: () => sendRematch("rematch"),
    withdrawRematch: () => sendRematch("withdraw_rematch"),

    handOver: () => act((saved) => ({ ...saved, sealed: saved.sealed && handOver(saved.sealed) })),
    /** Go on from moves that the player made on another device. */
    catchUp() {
      const { view } = state;
      act((saved) => ({ ...saved, sealed: saved.sealed && share(catchUp(saved.sealed, view)) }));
      guard.follow(view);
    },
    /**
     * Take a sealed fleet from another device, and say whether it is the one in play.
     * @param {Carried} carried
     */
    importFleet(carried) {
      const { view } = state;
      const { seat, fleet, salt } = carried;
      const commitment = commitmentOf(seat, fleet, salt);
      const sealed = carriedOver(view, carried);
      if (!sealed || commitment !== view.seats[seat].commitment) return false;
      const imported = { locked: { fleet, salt, commitment, imported: true }, sealed };
      /** @param {Saved} saved */
      const change = (saved) =>
        saved.locked?.commitment === commitment ? saved : { ...saved, ...imported };
      storage.update(seat, change, true);
      guard.follow(view);
      return true;
    },
  };
}
