// Tells the ear what has changed: in words for a screen reader, and in sound if that is on.

import { announce } from "../../lib/announce.js";
import { gettext } from "../../lib/i18n.js";
import { shotSentence } from "../../lib/words.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { firesAgain, hasLost, phaseOf } from "../../rules/phase.js";
import { situation } from "./situation.js";
import { mountSound } from "./sound.js";

/** @import { View } from "../../rules/view.js" */

const MOST_RETOLD_SHOTS = 4;

/**
 * At their own pace a shot is shown before it has its place in the list.
 * @type {(view: View, before: View) => View["shots"]}
 */
function shotsSince(view, before) {
  const seen = new Set(before.shots.map(({ seat, square }) => `${seat}${square}`));
  return view.shots.filter(({ seat, square }) => !seen.has(`${seat}${square}`));
}

/**
 * @param {View} first
 * @returns {(view: View) => void}
 */
export function mountCommentary(first) {
  const play = mountSound();
  let before = first;
  return (view) => {
    const newShots = shotsSince(view, before).slice(-MOST_RETOLD_SHOTS);
    for (const shot of newShots) announce(shotSentence(view, shot));
    const inRun = isOwnPace(view) && view.you !== null;
    const isDone = inRun ? view.turn !== before.turn : hasLost(view) && !hasLost(before);
    if (phaseOf(view) !== phaseOf(before) || isDone) {
      for (const line of situation(view)) announce(line);
    } else if (
      newShots.length &&
      view.turn === view.you &&
      view.you !== null &&
      !view.awaiting &&
      !inRun
    ) {
      announce(firesAgain(view) ? gettext("Fire again.") : gettext("Your turn."));
    }

    const latest = newShots.at(-1);
    if (latest) play(latest.result);
    else if (view.status !== before.status) play("bell");
    before = view;
  };
}
