// The page's one copy of the game, and all that the player can do to it.

import { api } from "../lib/api.js";
import { createClock } from "../lib/clock.js";
import { openSocket } from "../lib/socket.js";
import { Battle } from "../rules/battle.js";
import { hasSunkAll, isOwnPace, seatOf } from "../rules/own-pace.js";
import { rulesetOf } from "../rules/rulesets.js";
import { gameId } from "./address.js";
import { openGuard } from "./guard.js";
import { holdsFleet, isHalted, unsentRun, withShot } from "./outbox.js";
import { commitmentOf, createPlacing } from "./placing.js";
import { carriedOver, catchUp, handOver, share } from "./sealed-fleet.js";
import { createSender } from "./sender.js";

/** @import { View } from "../rules/view.js" */
/** @import { Carried } from "./fleet-link.js" */
/** @import { Command, Saved } from "./outbox.js" */
/** @import { Save } from "./placing.js" */
/** @import { Connection } from "../lib/socket.js" */

/**
 * @typedef {object} State
 * @property {View} view just as the server sent it
 * @property {Connection} connection
 * @property {boolean} stale the page has slept, and has yet to hear what happened meanwhile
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
function afterEvent(view, { version, deadline, shot, n, seat, square, at }) {
  const battle = new Battle({ ...view, ruleset: rulesetOf(view) });
  const { shots, unanswered, turn } = battle.after(shot ?? { n, seat, square, at });
  const awaiting = unanswered && { what: /** @type {const} */ ("answer"), n, square };
  return { ...view, version, deadline, shots, unanswered, turn, awaiting, overdue: false };
}

/**
 * @param {View} first
 * @param {() => void} onChange never called before this returns
 */
export function openSession(first, onChange) {
  /** @type {State} */
  const state = {
    view: first,
    connection: "connecting",
    stale: false,
    online: [],
    rematch: null,
    refusal: "",
    searching: false,
    notices: [],
  };
  const clock = createClock(first.now);
  const guard = openGuard(gameId, changed);
  const { receipt, storage } = guard;
  const saved = () => storage.written(seatOf(state.view));
  let joining = false;
  /** @type {(frame: any) => void} */
  let onTalk = () => {};

  const mayChange = first.status !== "finished" || (first.you !== null && !first.rematch);
  const path = `/ws/games/${gameId}/?frames=2`;
  const socket = mayChange ? openSocket(path, { onFrame, onConnection, onWake }) : null;
  const sync = () => socket?.send({ type: "sync" });
  const sender = createSender({ due, send });

  function due() {
    if (state.connection !== "live") return [];
    if (state.rematch) return [{ type: state.rematch }];
    const { you, held_for: heldFor } = state.view;
    const isAwaited = you !== null && heldFor === you && !document.hidden;
    return isAwaited ? [{ type: "ready" }] : guard.due();
  }

  /** No clock starts for a player who is not looking, and they are told by other means. */
  function tellIfLooking() {
    if (state.view.you !== null) socket?.send({ type: document.hidden ? "away" : "ready" });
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

  /** @type {Save} */
  function save(change, durable) {
    const seat = seatOf(state.view);
    return seat === null ? undefined : storage.update(seat, change, durable);
  }

  /** @type {Save} */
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
      state.stale = false;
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
    const isRepeat = code === "already_fired" && isOwnPace(state.view);
    if (isRepeat || (STALE_CODES.includes(code) && !aboutRematch)) return sync();
    state.refusal = detail;
    if (aboutRematch) state.rematch = null;
    else if (code === "already_fired") save((saved) => ({ ...saved, shot: undefined }));
    else sender.giveUp(command);
  }

  /** @param {Connection} connection */
  function onConnection(connection) {
    state.connection = connection;
    if (connection === "live" && document.hidden) tellIfLooking();
    sender.startOver();
    onChange();
  }

  function onWake() {
    state.stale = state.view.status !== "finished";
    onChange();
  }

  function pendingShot() {
    const { view } = state;
    const inTheAir = view.status === "playing" && view.unanswered?.seat === view.you;
    return (inTheAir ? view.unanswered : guard.unsentShot())?.square ?? null;
  }

  /** @param {State["rematch"]} command */
  function sendRematch(command) {
    Object.assign(state, { rematch: command, refusal: "" });
    changed();
  }

  receipt.saw(first);
  takeView(first);
  document.addEventListener("visibilitychange", tellIfLooking);

  return {
    state,
    clock,
    storage,
    saved,
    save,
    ...createPlacing(state, storage, { save, act }),
    pendingShot,
    pendingRun: () => unsentRun(storage.expected(state.view.you), state.view),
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

    mayFire() {
      const { status, you, turn, awaiting } = state.view;
      if (status !== "playing" || you === null || state.stale) return false;
      if (isOwnPace(state.view)) return !hasSunkAll(state.view, you);
      const ended = saved().sealed?.revealed === "ending";
      return turn === you && !awaiting && !pendingShot() && !ended;
    },
    /** @param {string} square */
    fire(square) {
      const n = state.view.shots.length + 1;
      if (!isOwnPace(state.view)) act((saved) => withShot(saved, n, square));
      else act((saved) => ({ ...saved, run: [...new Set([...(saved.run ?? []), square])] }));
    },
    /** @param {string} phrase */
    say: (phrase) => socket?.send({ type: "say", phrase }),
    /** @param {typeof onTalk} listener gets each phrase, and each refusal of one */
    onTalk(listener) {
      onTalk = listener;
    },
    resign: () => act((saved) => ({ ...saved, resigned: true })),
    claim() {
      const claimed = state.view.deadline;
      act((saved) => ({ ...saved, claimed }));
    },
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
      const commitment = commitmentOf(view, seat, fleet, salt);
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
