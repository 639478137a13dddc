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
  let lastSeen = [0, 0].map(() => performance.now());

  /** @param {View} view */
  function trouble(view) {
    const over = view.status === "finished";
    if (over && !state.outbox.rematch) return state.refusal;
    if (state.link !== "live") return LINK_TROUBLE[state.link];
    const now = performance.now();
    const expected = !over && view.status !== "waiting";
    lastSeen = lastSeen.map((then, seat) => (expected && !state.online[seat] ? then : now));
    const gone = [0, 1].find(
      (seat) => seat !== view.you && now - lastSeen[seat] > ABSENCE_GRACE_MS,
    );
    return state.refusal || (gone === undefined ? "" : absence(view, gone));
  }

  return (view) => {
    const [headline, detail] = situation(view);
    const yourMove = phaseOf(view) === "placing" || (view.you !== null && view.turn === view.you);
    setText(find("#headline"), headline);
    setText(find("#detail"), detail);
    setText(find("title"), `${yourMove ? "● " : ""}${headline} · Fairwater`);
    setText(find("#trouble"), trouble(view));
    find("#game").classList.toggle("your-move", yourMove);
    find("#game").classList.toggle("adrift", Boolean(LINK_TROUBLE[state.link]));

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
