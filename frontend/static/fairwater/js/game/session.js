// The page's one copy of the game, and the commands that the server has yet to act on.
// Every command is safe to repeat, so each is sent again until a view shows its effect.

import { openReceipt } from "../proof/receipt.js";
import { newSalt } from "../rules/commitments.js";
import { SHIPS } from "../rules/fleet.js";
import { gameId } from "./address.js";
import { createClock } from "./clock.js";
import { keepSocket } from "./socket.js";
import { phaseOf } from "./words.js";

/** @import { Fleet, View } from "../rules/view.js" */
/** @import { Link } from "./socket.js" */

/**
 * @typedef {object} Outbox
 * @property {{ fleet: Partial<Fleet> }} [draft]
 * @property {{ fleet: Fleet, salt: string }} [fleet]
 * @property {{ square: string, n: number }} [shot]
 * @property {object} [resign]
 * @property {object} [rematch]
 *
 * @typedef {object} State
 * @property {View} view
 * @property {Outbox} outbox
 * @property {Link} link
 * @property {boolean[]} online empty until the server has said
 * @property {string} refusal why the last command failed, if it did
 *
 * @typedef {ReturnType<typeof openSession>} Session
 */

const WORTH_RETRYING = ["rate_limited", "unavailable", "server_error"];
// The game moved on while the command was on its way. The next view says all there is to say.
const OVERTAKEN = ["fleet_locked", "wrong_status", "stale_shot", "not_your_turn"];

/** @type {(outbox: Outbox, view: View) => Outbox} */
function outstanding({ draft, fleet, shot, resign, rematch }, view) {
  if (view.you === null) return {};
  const seat = view.seats[view.you];
  const placing = view.status === "placing" && !seat.fleet;
  const unsaved = SHIPS.some((ship) => draft?.fleet[ship] !== seat.draft?.[ship]);
  return {
    draft: placing && unsaved ? draft : undefined,
    fleet: placing ? fleet : undefined,
    shot: view.status === "playing" && shot?.n === view.shots.length + 1 ? shot : undefined,
    resign: view.status === "finished" ? undefined : resign,
    rematch: view.rematch_offers[view.you] ? undefined : rematch,
  };
}

/**
 * @param {View} first
 * @param {() => void} onChange
 */
export function openSession(first, onChange) {
  /** @type {State} */
  const state = { view: first, outbox: {}, link: "connecting", online: [], refusal: "" };
  const clock = createClock(first.now);
  const receipt = openReceipt(gameId);
  receipt.saw(first);

  const mayChange = first.status !== "finished" || (first.you !== null && !first.rematch);
  const socket = mayChange ? keepSocket(`/ws/games/${gameId}/`, { onFrame, onLink, onBeat }) : null;

  const sync = () => socket?.send({ type: "sync" });

  /** @param {View} view */
  function hold(view) {
    receipt.saw(view);
    state.view = view;
    state.outbox = outstanding(state.outbox, view);
  }

  /** @param {any} frame */
  function onFrame(frame) {
    const { view } = state;
    if (frame.type === "state") {
      clock.set(frame.game.now);
      hold(frame.game);
    } else if (frame.type === "shot" && frame.version === view.version + 1) {
      const { version, turn, deadline, shot } = frame;
      hold({ ...view, version, turn, deadline, shots: [...view.shots, shot] });
    } else if (frame.type === "shot") {
      sync();
    } else if (frame.type === "presence") {
      state.online = frame.online;
    } else if (frame.type === "pong") {
      clock.set(frame.now);
      if (frame.version !== view.version) sync();
    } else if (frame.type === "error" && OVERTAKEN.includes(frame.code)) {
      sync();
    } else if (frame.type === "error" && !WORTH_RETRYING.includes(frame.code)) {
      state.outbox = {};
      state.refusal = frame.detail;
    }
    onChange();
  }

  /** @param {Link} link */
  function onLink(link) {
    state.link = link;
    if (link === "live") resend();
    onChange();
  }

  function onBeat() {
    resend();
    // Drafts are not broadcast, so one made in another tab has to be asked for.
    const drafting = phaseOf(state.view) === "placing";
    socket?.send({ type: drafting ? "sync" : "ping" });
  }

  function resend() {
    for (const [type, body] of Object.entries(state.outbox)) {
      if (body) socket?.send({ type, ...body });
    }
  }

  /** @type {<Type extends keyof Outbox>(type: Type, body: Outbox[Type]) => void} */
  function command(type, body) {
    state.outbox[type] = body;
    state.refusal = "";
    socket?.send({ type, ...body });
    onChange();
  }

  return {
    state,
    clock,
    /** A socket learns who you are when it connects, so taking a seat needs a new one. */
    reconnect: () => socket?.reconnect(),
    /** @returns {Partial<Fleet>} */
    draft: () =>
      state.outbox.fleet?.fleet ??
      state.outbox.draft?.fleet ??
      state.view.seats[state.view.you ?? 0].draft ??
      {},
    isLocked: () => Boolean(state.outbox.fleet) || phaseOf(state.view) !== "placing",
    pendingShot: () => state.outbox.shot?.square ?? null,
    mayFire: () =>
      state.view.you !== null && state.view.turn === state.view.you && !state.outbox.shot,
    /** @param {Partial<Fleet>} fleet */
    saveDraft(fleet) {
      if (state.outbox.fleet) return;
      receipt.sendingDraft(fleet);
      command("draft", { fleet });
    },
    /** @param {Fleet} fleet */
    confirm(fleet) {
      if (state.outbox.fleet) return;
      const salt = newSalt();
      receipt.sendingFleet(fleet, salt);
      command("fleet", { fleet, salt });
    },
    /** @param {string} square */
    fire(square) {
      const n = state.view.shots.length + 1;
      receipt.sendingShot(n, square);
      command("shot", { square, n });
    },
    resign() {
      receipt.sendingResign();
      command("resign", {});
    },
    offerRematch: () => command("rematch", {}),
  };
}
