// The top of the page: whose move it is, the clock, and anything wrong with the connection.

import { announce } from "../../lib/announce.js";
import { countdownText } from "../../lib/clock.js";
import { asName, find, plain, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { named } from "../../lib/words.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { firesAgain, hasLost, mayClaim, phaseOf } from "../../rules/phase.js";
import { ratingText } from "./result.js";
import { absence, lateness, situation } from "./situation.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

const HURRY_MS = 10_000;
const LAST_HOUR_MS = 3_600_000;
// Long enough for a reload to go unremarked.
const ABSENCE_GRACE_MS = 2000;
// A sealed fleet's answer usually comes sooner, and the banner should not flicker on every shot.
const ANSWER_GRACE_MS = 700;

/** @param {Session["state"]["connection"]} connection */
function connectionTrouble(connection) {
  if (connection === "lost")
    return gettext("Reconnecting… Your moves will be sent when it is back.");
  if (connection !== "refused") return "";
  return gettext("The server has closed this connection. Reload the page to carry on.");
}

/**
 * In play the headline keeps to one line, and it is a long name that gives way, a bot's too.
 * @type {(view: View, text: string) => string}
 */
function withYieldingName(view, text) {
  if (view.turn === null || text !== plain(text)) return text;
  const { name } = named(view, view.turn);
  return text.replace(name, () => asName(name));
}

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountBanner({ state, clock, saved, isHalted }) {
  const [page, countdown, rated] = [find("#game"), find("#countdown"), find("#rated")];
  const seats = [0, 1].map(() => ({ wasHere: false, excusedAt: performance.now() }));
  let awaited = { n: 0, since: 0, announced: false };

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
    const isExpected = isOwnPace(view) || view.held_for === gone || view.overdue;
    return gone < 0 || view.decision || isExpected ? "" : absence(view, gone, seats[gone].wasHere);
  }

  /** @param {View} view */
  function trouble(view) {
    const offline = connectionTrouble(state.connection);
    if (view.status === "finished") return state.rematch ? offline : state.refusal;
    if (offline || state.stale) return offline;
    const late = view.overdue && !mayClaim(view) ? lateness(view) : "";
    return state.refusal || late || absentee(view);
  }

  /**
   * The view as if the last shot were still to be fired, until its answer is slow.
   * @param {View} view
   */
  function steadied(view) {
    const { awaiting, unanswered } = view;
    if (awaiting?.what !== "answer" || !unanswered) return view;
    const now = performance.now();
    if (awaited.n !== awaiting.n) awaited = { n: awaiting.n, since: now, announced: false };
    if (now - awaited.since < ANSWER_GRACE_MS) {
      return { ...view, awaiting: null, turn: unanswered.seat };
    }
    if (!awaited.announced) announce(situation(view)[1]);
    awaited.announced = true;
    return view;
  }

  /** @type {(view: View, yourMove: boolean) => void} */
  function drawCountdown(view, yourMove) {
    const deadline = hasLost(view) || view.overdue || state.stale ? null : view.deadline;
    const left = deadline ? clock.msUntil(deadline) : Infinity;
    const hurry = left <= HURRY_MS;
    if (hurry && yourMove && !countdown.classList.contains("hurry")) {
      const seconds = Math.max(Math.ceil(left / 1000), 0);
      announce(ngettext("%(count)s second left.", "%(count)s seconds left.", seconds));
    }
    countdown.classList.toggle("hurry", hurry);
    countdown.hidden = !deadline || (isOwnPace(view) && left > LAST_HOUR_MS);
    if (deadline) setText(countdown, countdownText(left));
  }

  /** @param {View} view */
  function drawRating(view) {
    const over = view.status === "finished";
    rated.hidden = !view.seats[1].player || typeof view.rated !== "boolean";
    setText(rated, view.rated ? gettext("Rated") : gettext("Unrated"));
    setText(find("#rating"), over ? ratingText(view, Boolean(saved().wasRated)) : "");
  }

  /** @param {View} view */
  function words(view) {
    if (state.stale) return [gettext("Catching up…"), ""];
    if (isHalted()) return [gettext("This game had ended"), ""];
    return situation(state.searching ? { ...view, status: "waiting" } : view);
  }

  return (latest) => {
    const view = steadied(latest);
    const [headline, detail] = words(view);
    const onTurn = view.you !== null && view.turn === view.you;
    const yourMove = !isHalted() && !state.stale && (phaseOf(view) === "placing" || onTurn);
    const offline = view.status !== "finished" && Boolean(connectionTrouble(state.connection));
    setText(find("#headline"), withYieldingName(view, headline));
    setText(find("#detail"), detail);
    const siteName = find('meta[name="application-name"]').getAttribute("content");
    setText(find("title"), `${yourMove ? "● " : ""}${plain(headline)} · ${siteName}`);
    setText(find("#trouble"), trouble(view));
    page.classList.toggle("your-move", yourMove);
    page.classList.toggle("fire-again", yourMove && firesAgain(view));
    page.classList.toggle("disconnected", offline || state.stale);
    drawCountdown(view, yourMove && !view.decision);
    drawRating(view);
  };
}
