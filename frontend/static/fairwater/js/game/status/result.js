// What the banner says of a game that is decided or over: who won, and why it ended.

import { challengeEnding } from "../../challenges/words.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { named } from "../../lib/words.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { hasLost } from "../../rules/phase.js";
import { shotsNeeded } from "./own-pace.js";

/** @import { Ending, View } from "../../rules/view.js" */
/** @import { Situation } from "./situation.js" */

/** @type {(...all: string[]) => string} */
const sentences = (...all) => all.filter(Boolean).join(" ");

/**
 * What this seat did, or what was done to it. Empty for a game from before reasons were kept.
 * @type {(view: View, seat: number) => string}
 */
function forfeit(view, seat) {
  const [own, them] = [seat === view.you, named(view, seat)];
  switch (view.end_reason) {
    case "resigned":
      return own ? gettext("You resigned.") : gettext("%(name)s resigned.", them);
    case "timeout":
      return timeout(view, seat);
    case "no_show":
      return own
        ? gettext("You did not turn up in time.")
        : gettext("%(name)s did not turn up in time.", them);
    case "left":
      return own
        ? gettext("You left the tournament.")
        : gettext("%(name)s left the tournament.", them);
    case "removed":
      return own
        ? gettext("The organiser removed you from the tournament.")
        : gettext("The organiser removed %(name)s from the tournament.", them);
    case "banned":
      return own ? gettext("The host banned you.") : gettext("The host banned %(name)s.", them);
    case "deleted":
      return gettext("A player’s account was deleted.");
  }
  return "";
}

/** @type {(view: View, seat: number) => string} */
const timeout = (view, seat) =>
  seat === view.you
    ? gettext("You ran out of time.")
    : gettext("%(name)s ran out of time.", named(view, seat));

/**
 * Nobody signs their answers, so only the site says what they were.
 * @type {(view: View, seat: number) => string}
 */
const falseAnswer = (view, seat) =>
  seat === view.you
    ? gettext("The site says that one of your answers was false.")
    : gettext("The site says that %(name)s gave a false answer.", named(view, seat));

/** @type {(view: View, winner: number) => string} */
function sinking(view, winner) {
  const count = view.shots.filter((shot) => shot.seat === winner).length;
  return winner === view.you
    ? ngettext(
        "You sank the whole fleet in %(count)s shot.",
        "You sank the whole fleet in %(count)s shots.",
        count,
      )
    : ngettext(
        "%(name)s sank the whole fleet in %(count)s shot.",
        "%(name)s sank the whole fleet in %(count)s shots.",
        count,
        named(view, winner),
      );
}

/** @type {(view: View, ending: Ending | null, winner: number) => string} */
function howWon(view, ending, winner) {
  const loser = 1 - winner;
  const [own, them] = [view.you === loser, named(view, loser)];
  if (ending === "sunk") return sinking(view, winner);
  if (ending === "cheated") return falseAnswer(view, loser);
  if (ending === "unrevealed") {
    return own
      ? gettext("You would have won, but your sealed fleet was not revealed in time.")
      : gettext("%(name)s did not reveal their sealed fleet in time, which a winner must.", them);
  }
  if (view.end_reason) return forfeit(view, loser);
  if (ending === "timeout") return timeout(view, loser);
  // It may have been a removal or a ban.
  return own
    ? gettext("It is recorded as your resignation.")
    : gettext("It is recorded as a resignation by %(name)s.", them);
}

/**
 * With no winner after the reveals, a fleet that was revealed was false.
 * @type {(view: View, seat: number) => string}
 */
function failedReveal(view, seat) {
  if (view.seats[seat].fleet) return falseAnswer(view, seat);
  return seat === view.you
    ? gettext("Your sealed fleet was not revealed in time.")
    : gettext("%(name)s’s sealed fleet was not revealed in time.", named(view, seat));
}

/** @param {View} view */
function whyStopped({ end_reason: reason, tournament }) {
  if (reason === "restored") {
    return gettext("The site was restored from a backup, and a player then called the game off.");
  }
  if (reason === "stopped") return gettext("The tournament was stopped, so it does not count.");
  return tournament && !reason
    ? gettext("The organiser or the host stopped it, so it does not count.")
    : gettext("The host of this site stopped the game.");
}

/** @param {View} view */
function whyCalledOff(view) {
  const { ended_by: seat, end_reason: reason, you } = view;
  if (seat === null) return reason === "no_show" ? gettext("Neither player turned up.") : "";
  const [own, them] = [seat === you, named(view, seat)];
  // This is how a page gives up on a partner who never came.
  if (reason === "resigned" && you === 1 - seat && !view.seats[you].commitment) {
    return gettext("%(name)s called it off before you had placed your fleet.", them);
  }
  if (reason) return forfeit(view, seat);
  return own
    ? gettext("It is recorded that you left or ran out of time.")
    : gettext("It is recorded that %(name)s left or ran out of time.", them);
}

/** @param {View} view */
function whyNobodyJoined(view) {
  const { end_reason: reason, public: search } = view;
  if (reason === "resigned") return gettext("It was cancelled.");
  if (reason === "paired_elsewhere") {
    return view.you === null
      ? gettext("%(name)s found another game.", named(view, 0))
      : gettext("You found another game. It is on the front page, in Your games.");
  }
  if (reason === "moved") return gettext("It has become a game at your own pace.");
  if (reason === "expired") {
    return search && !isOwnPace(view)
      ? gettext("Its page was away for too long, or nobody came for a day.")
      : gettext("Nobody joined in time.");
  }
  if (reason) return forfeit(view, 0);
  return search
    ? gettext("It was cancelled, or its page was away for too long.")
    : gettext("It was cancelled, or nobody joined in time.");
}

/** @type {(view: View) => Situation} */
function neverPaired(view) {
  const { invite, seats, end_reason: reason } = view;
  if (invite && reason !== "banned" && reason !== "deleted") return challengeEnding(view);
  const headline = view.public ? gettext("Search ended") : gettext("Invitation closed");
  if (!invite) return [headline, whyNobodyJoined(view)];
  /** @type {View} */
  const asSeated = { ...view, seats: [seats[0], { ...seats[1], player: invite }] };
  return [headline, forfeit(asSeated, view.ended_by ?? 0)];
}

/** @type {(view: View) => Situation} */
function noWinner(view) {
  const { ending, seats, tournament } = view;
  if (ending === "cancelled") return [gettext("Game stopped"), whyStopped(view)];
  const bothLose = tournament ? gettext("The tournament counts it as a loss for both sides.") : "";
  if (ending !== "aborted") {
    return [
      gettext("Nobody won"),
      sentences(failedReveal(view, 0), failedReveal(view, 1), bothLose),
    ];
  }
  if (!seats[1].player && !seats[1].bot) return neverPaired(view);
  const why = whyCalledOff(view);
  if (!tournament) {
    const cost = gettext("It ended before the second shot, so nobody won.");
    return [gettext("Game called off"), sentences(why, cost)];
  }
  if (view.ended_by === null) return [gettext("Nobody won"), sentences(why, bothLose)];
  const cost = gettext("The tournament counts that as a loss.");
  return [gettext("Game forfeited"), sentences(why, cost)];
}

/** @type {(view: View) => Situation} */
export function result(view) {
  const { ending, winner, you } = view;
  if (winner === null) return noWinner(view);
  // A run that was complete is not all in the replay, unless it won the race.
  const other = ending === "sunk" ? 1 - winner : winner;
  const why = sentences(
    howWon(view, ending, winner),
    isOwnPace(view) ? shotsNeeded(view, other) : "",
  );
  if (you === null) return [gettext("%(name)s won", named(view, winner)), why];
  return [you === winner ? gettext("You won") : gettext("You lost"), why];
}

/**
 * A winner may take a day to reveal, so the loser is not kept waiting for the news.
 * @type {(view: View, turn: number) => Situation}
 */
export function awaitedReveal(view, turn) {
  const { decision, you } = view;
  const them = named(view, turn);
  const why = decision?.winner === turn ? howWon(view, decision.ending, turn) : "";
  if (hasLost(view)) {
    const rest = gettext(
      "It is final once %(name)s reveals a true fleet. You need not wait.",
      them,
    );
    return [gettext("You lost"), sentences(why, rest)];
  }
  const wanted =
    turn === you
      ? gettext("The game is decided. Your sealed fleet must now be revealed.")
      : gettext("The game is decided. Waiting for %(name)s’s sealed fleet.", them);
  return [gettext("Revealing the fleets"), sentences(why, wanted)];
}

/**
 * What a finished game did to the viewer's rating.
 * @param {View} view
 * @param {boolean} wasRated whether it was rated while it was played
 */
export function ratingText({ seats, you, rated, ending, restored }, wasRated) {
  if (you === null) return "";
  const { rating } = seats[you];
  if (rating) {
    const change = rating.after - rating.before;
    const told = { ...rating, change: change < 0 ? `−${-change}` : `+${change}` };
    return gettext("Your rating went from %(before)s to %(after)s (%(change)s).", told);
  }
  // With no winner, only a liar's changes.
  if (rated) return seats[1 - you].rating ? gettext("Your rating has not changed.") : "";
  if (!wasRated) return "";
  if (restored) return gettext("It was restored from a backup, so no rating has changed.");
  return ending === "resigned" || ending === "timeout" || ending === "aborted"
    ? gettext("It ended too early to count, so no rating has changed.")
    : gettext("It does not count, so no rating has changed.");
}
