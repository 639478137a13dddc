// What the banner says about a game.

import { challengeHeadline } from "../../challenges/words.js";
import { gettext } from "../../lib/i18n.js";
import { rulesetName, rulesetSummary } from "../../lib/names.js";
import { timersText } from "../../lib/times.js";
import { named, shotSentence, who } from "../../lib/words.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { firesAgain, phaseOf } from "../../rules/phase.js";
import { rulesetOf } from "../../rules/rulesets.js";
import { atOwnPace } from "./own-pace.js";
import { awaitedReveal, result } from "./result.js";

/** @import { View } from "../../rules/view.js" */

/** @typedef {[headline: string, detail: string]} Situation */

/** @param {View} view */
const rulesText = (view) =>
  `${rulesetName(rulesetOf(view))} · ${rulesetSummary(rulesetOf(view))} ${timersText(view.rules)}`;

/** @type {(view: View) => Situation} */
function invitation(view) {
  const rules = rulesText(view);
  if (view.invite) return [challengeHeadline(view), rules];
  const name = who(view, 0);
  if (view.you === null) return [gettext("%(name)s invites you to play", { name }), rules];
  return [view.public ? gettext("Looking for an opponent") : gettext("Invite a friend"), rules];
}

/** @type {(view: View) => Situation} */
function placement(view) {
  const { you, seats } = view;
  if (you === null) {
    const [one, other] = [0, 1].map((seat) => who(view, seat));
    const watching = gettext("You are watching %(one)s against %(other)s.", { one, other });
    return [gettext("Ships are being placed"), watching];
  }
  const rival = { name: who(view, 1 - you) };
  const away = view.held_for === 1 - you && gettext("%(name)s is away.", rival);
  if (phaseOf(view) === "ready") {
    const headline = seats[you].sealed
      ? gettext("Your fleet is sealed")
      : gettext("Your fleet is locked");
    return [headline, away || gettext("%(name)s is still placing ships.", rival)];
  }
  const detail = seats[1 - you].commitment
    ? gettext("%(name)s is ready.", rival)
    : gettext("%(name)s is placing too.", rival);
  return [gettext("Place your fleet"), away || detail];
}

/** @type {(view: View, turn: number) => Situation} */
function battle(view, turn) {
  const [yours, shooter, last] = [turn === view.you, named(view, turn), view.shots.at(-1)];
  let headline = yours ? gettext("Your turn") : gettext("%(name)s’s turn", shooter);
  if (firesAgain(view)) {
    headline = yours ? gettext("Fire again") : gettext("%(name)s fires again", shooter);
  }
  if (last) return [headline, shotSentence(view, last)];
  return [
    headline,
    yours ? gettext("You won the toss.") : gettext("%(name)s won the toss.", shooter),
  ];
}

/** @type {(view: View, turn: number, square: string) => Situation} */
function awaitedAnswer(view, turn, square) {
  const told = { ...named(view, turn), square };
  if (turn === view.you) {
    const detail = gettext(
      "The shot at %(square)s needs your answer. Your clock is running.",
      told,
    );
    return [gettext("Your answer is due"), detail];
  }
  const detail = gettext("%(name)s’s device must answer %(square)s. Their clock is running.", told);
  return [gettext("Awaiting the answer"), detail];
}

/** @type {(view: View) => Situation} */
export function situation(view) {
  const { status, turn, awaiting } = view;
  if (status === "finished") return result(view);
  const unhurried = isOwnPace(view) && atOwnPace(view);
  if (unhurried) return unhurried;
  if (status === "waiting") return invitation(view);
  if (turn === null) return placement(view);
  if (awaiting?.what === "answer") return awaitedAnswer(view, turn, awaiting.square);
  return awaiting ? awaitedReveal(view, turn) : battle(view, turn);
}

/** @type {(view: View, seat: number) => string} */
function ifStillAway(view, seat) {
  const { status, seats, shots, turn, you } = view;
  if (status === "placing" && !seats[seat].commitment && view.deadline) {
    return gettext("The clock will place their ships.");
  }
  const timed = Boolean(view.rules.turn_seconds);
  // The other side fires meanwhile only if it is on turn and the host can answer.
  const count = shots.length + (turn === seat || seats[seat].sealed ? 0 : 1);
  if (timed && view.rules.claim) {
    return you === null
      ? ""
      : gettext("If their turn time runs out, you may end the game or wait.");
  }
  if (count < 2 && !view.tournament) {
    return timed
      ? gettext("If their time runs out before the second shot, the game is called off.")
      : gettext("If a week passes before the second shot, the game is called off.");
  }
  if (you !== null) {
    return timed
      ? gettext("If their turn time runs out, you win.")
      : gettext("After a week without a move, you win.");
  }
  return timed
    ? gettext("If their turn time runs out, %(name)s wins.", named(view, 1 - seat))
    : gettext("After a week without a move, %(name)s wins.", named(view, 1 - seat));
}

/**
 * That a seat is empty, and what follows if it stays so.
 * @param {View} view
 * @param {number} seat
 * @param {boolean} wasHere false for a program that plays without a socket, for one
 */
export function absence(view, seat, wasHere) {
  const left = wasHere
    ? gettext("%(name)s has left the game.", named(view, seat))
    : gettext("%(name)s is not connected.", named(view, seat));
  return `${left} ${ifStillAway(view, seat)}`.trim();
}

/**
 * That a clock has run out between friends.
 * @param {View} view
 */
export function lateness(view) {
  const late = view.turn ?? 0;
  return late === view.you
    ? gettext("Your time is up, but you can still move.")
    : gettext("%(name)s’s time has run out.", named(view, late));
}
