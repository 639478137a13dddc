// The top of the page: whose move it is, the clock, and anything wrong with the connection.

import { find, setText } from "../dom.js";
import { announce } from "./announce.js";
import { countdownText } from "./clock.js";
import { absence, phaseOf, situation } from "./words.js";

/** @import { View } from "../rules/view.js" */
/** @import { Session } from "./session.js" */

const HURRY_MS = 10_000;
// Long enough for a reload to go unremarked.
const ABSENCE_GRACE_MS = 2000;

const LINK_TROUBLE = {
  connecting: "",
  live: "",
  lost: "Reconnecting… The board may be behind. Your moves will be sent when it is back.",
  refused: "The server has closed this connection. Reload the page to carry on.",
};

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountBanner({ state, clock }) {
  const countdown = find("#countdown");
  const seats = [0, 1].map(() => ({ wasHere: false, excusedAt: performance.now() }));

  /** @param {View} view */
  function absentee(view) {
    const now = performance.now();
    for (const [number, seat] of seats.entries()) {
      const online = state.online[number];
      seat.wasHere ||= online;
      if (online !== false || number === view.you || view.status === "waiting")
        seat.excusedAt = now;
    }
    const gone = seats.findIndex(({ excusedAt }) => now - excusedAt > ABSENCE_GRACE_MS);
    return gone < 0 ? "" : absence(view, gone, seats[gone].wasHere);
  }

  /** @param {View} view */
  function trouble(view) {
    if (view.status !== "finished")
      return LINK_TROUBLE[state.link] || state.refusal || absentee(view);
    return state.outbox.rematch ? LINK_TROUBLE[state.link] : state.refusal;
  }

  return (view) => {
    const [headline, detail] = situation(view);
    const yourMove = phaseOf(view) === "placing" || (view.you !== null && view.turn === view.you);
    const adrift = view.status !== "finished" && Boolean(LINK_TROUBLE[state.link]);
    setText(find("#headline"), headline);
    setText(find("#detail"), detail);
    setText(find("title"), `${yourMove ? "● " : ""}${headline} · Fairwater`);
    setText(find("#trouble"), trouble(view));
    find("#game").classList.toggle("your-move", yourMove);
    find("#game").classList.toggle("adrift", adrift);

    const left = view.deadline ? clock.msUntil(view.deadline) : Infinity;
    const hurry = left <= HURRY_MS;
    if (hurry && yourMove && !countdown.classList.contains("hurry")) {
      announce(`${Math.max(Math.ceil(left / 1000), 0)} seconds left.`);
    }
    countdown.classList.toggle("hurry", hurry);
    countdown.hidden = !view.deadline;
    if (view.deadline) setText(countdown, countdownText(left));
  };
}
