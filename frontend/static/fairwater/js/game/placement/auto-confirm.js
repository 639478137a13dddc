// Locks the fleet just before placement time runs out. Left to the host, it would miss a change
// that is still on its way, and a fleet with no ship placed could not be sealed.

/** @import { Session } from "../../seat/session.js" */

// Time for the confirmation to arrive, though a background tab's timers can be a second late.
const LAST_MOMENT_MS = 2000;

/**
 * @param {Session} session
 * @returns {() => void} call it after each frame: a timer set by a timer can be a minute late
 */
export function mountAutoConfirm(session) {
  const { state, clock, storage } = session;
  let timer = 0;

  return function check() {
    clearTimeout(timer);
    const { view, connection } = state;
    if (session.isLocked() || !view.deadline || !view.rules.placement_seconds) return;
    const wait = clock.msUntil(view.deadline) - LAST_MOMENT_MS;
    if (wait > 0) {
      timer = setTimeout(check, Math.ceil(wait));
    } else if (clock.isFresh() && connection === "live" && storage.status() !== "loading") {
      session.confirmByClock();
    }
  };
}
