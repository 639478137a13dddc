// Reveals a sealed fleet from a page that is not its game's. It asks over HTTP, since a socket
// would show the player as present at the game.

import { ApiError, api } from "../lib/api.js";
import { listSealedGame } from "../seat/sealed-games.js";

/** @import { View } from "../rules/view.js" */
/** @import { Guard } from "../seat/guard.js" */

// Well within the 30 seconds that a tournament's winner has at least.
const PAUSE_MS = 10_000;

/** @param {string} gameId */
export function watch(gameId) {
  const path = `games/${gameId}/`;
  /** @type {Promise<Guard> | undefined} */
  let opened;
  let [timer, over] = [0, false];

  /** @param {View} view */
  async function show(view) {
    opened ??= import("../seat/guard.js").then(({ openGuard }) => openGuard(gameId, () => {}));
    const guard = await opened;
    await guard.see(view);
    return guard;
  }

  /** Whether there may be more to do. */
  async function revealIfDue() {
    /** @type {View} */
    const view = await api("GET", path);
    if (view.status === "finished") listSealedGame(gameId, false);
    if (view.you === null) return false; // signed out, and signing in loads a page
    const isSettled = view.status === "finished" || view.seats[view.you].fleet;
    if (!(isSettled || view.decision)) return true;
    const guard = await show(view);
    const reveal = guard.due().find(({ type }) => type === "fleet");
    if (!reveal) return !isSettled;
    guard.sending(reveal);
    await show(await api("POST", `${path}fleet/`, { fleet: reveal.fleet, salt: reveal.salt }));
    return false;
  }

  async function check() {
    if (over) return;
    try {
      over = !(await revealIfDue());
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      over = error.code === "not_found";
      if (over) listSealedGame(gameId, false);
    }
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || check());
  check();
}
