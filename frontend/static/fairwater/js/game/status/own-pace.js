// What the banner says about a game at each seat's own pace.

import { gettext, ngettext } from "../../lib/i18n.js";
import { rulesetName } from "../../lib/names.js";
import { momentText } from "../../lib/times.js";
import { named, shotSentence } from "../../lib/words.js";
import { hasSunkAll, isOffered, runOf } from "../../rules/own-pace.js";
import { phaseOf } from "../../rules/phase.js";
import { rulesetOf } from "../../rules/rulesets.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Situation } from "./situation.js" */

/** @type {(view: View, seat: number) => string} */
function timeLeft({ deadline, now, you }, seat) {
  if (!deadline) return "";
  const when = momentText(deadline, now);
  return seat === you
    ? gettext("You have until %(when)s.", { when })
    : gettext("They have until %(when)s.", { when });
}

/**
 * How long a run was, if it is known to have sunk every ship.
 * @type {(view: View, seat: number) => string}
 */
export function shotsNeeded(view, seat) {
  if (!hasSunkAll(view, seat)) return "";
  const count = runOf(view, seat).length;
  return seat === view.you
    ? ngettext("You needed %(count)s shot.", "You needed %(count)s shots.", count)
    : ngettext(
        "%(name)s needed %(count)s shot.",
        "%(name)s needed %(count)s shots.",
        count,
        named(view, seat),
      );
}

/** @param {View} view */
function afterPlacing(view) {
  if (isOffered(view)) {
    return gettext("%(name)s has left a fleet. Confirm yours, and fire at once.", named(view, 0));
  }
  if (view.invite) return gettext("Your challenge has been sent.");
  return view.public
    ? gettext("It will wait for the next visitor.")
    : gettext("Then you get a link to send.");
}

/** @type {(view: View) => Situation | null} */
function waiting(view) {
  if (phaseOf(view) === "placing") return [gettext("Place your fleet"), afterPlacing(view)];
  if (view.you === null || !view.public || !view.deadline) return null;
  const when = momentText(view.deadline, view.now);
  const until = gettext("A visitor can take it until %(when)s.", { when });
  return [gettext("Your fleet is waiting"), `${rulesetName(rulesetOf(view))} · ${until}`];
}

/** @type {(view: View, you: number) => Situation} */
function placing(view, you) {
  const rival = named(view, 1 - you);
  const theirs = view.seats[1 - you].commitment
    ? gettext("%(name)s is ready.", rival)
    : gettext("%(name)s has yet to place ships.", rival);
  return view.seats[you].commitment
    ? [gettext("Your fleet is locked"), `${theirs} ${timeLeft(view, 1 - you)}`]
    : [gettext("Place your fleet"), `${theirs} ${timeLeft(view, you)}`];
}

/** @type {(view: View, turn: number) => Situation} */
function playing(view, turn) {
  const { you, shots } = view;
  const last = shots.at(-1);
  const lastShot = last ? shotSentence(view, last) : "";
  if (turn !== you) {
    const news = you === null ? lastShot : shotsNeeded(view, you);
    return [
      gettext("%(name)s’s turn", named(view, turn)),
      `${news} ${timeLeft(view, turn)}`.trim(),
    ];
  }
  const news = runOf(view, you).length
    ? lastShot
    : gettext("Sink every ship. You need not wait for turns.");
  return [gettext("Fire at will"), `${news} ${timeLeft(view, you)}`.trim()];
}

/**
 * Null where a live game's words are right too.
 * @param {View} view with the player's own run
 * @returns {Situation | null}
 */
export function atOwnPace(view) {
  if (view.status === "waiting") return waiting(view);
  if (view.turn !== null) return playing(view, view.turn);
  return view.you === null ? null : placing(view, view.you);
}
