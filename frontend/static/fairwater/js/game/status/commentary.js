// Tells the ear what has changed: in words for a screen reader, and in sound if that is on.

import { announce } from "../../lib/announce.js";
import { gettext } from "../../lib/i18n.js";
import { shotSentence } from "../../lib/words.js";
import { firesAgain, hasLost, phaseOf } from "../../rules/phase.js";
import { situation } from "./situation.js";
import { mountSound } from "./sound.js";

/** @import { View } from "../../rules/view.js" */

const MOST_RETOLD_SHOTS = 4;

/**
 * @param {View} first
 * @returns {(view: View) => void}
 */
export function mountCommentary(first) {
  const play = mountSound();
  let before = first;
  return (view) => {
    const newShots = view.shots.slice(before.shots.length).slice(-MOST_RETOLD_SHOTS);
    for (const shot of newShots) announce(shotSentence(view, shot));
    if (phaseOf(view) !== phaseOf(before) || (hasLost(view) && !hasLost(before))) {
      for (const line of situation(view)) announce(line);
    } else if (newShots.length && view.turn === view.you && view.you !== null && !view.awaiting) {
      announce(firesAgain(view) ? gettext("Fire again.") : gettext("Your turn."));
    }

    const latest = newShots.at(-1);
    if (latest) play(latest.result);
    else if (view.status !== before.status) play("bell");
    before = view;
  };
}
