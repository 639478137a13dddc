// Tells the ear what has changed: in words for a screen reader, and in sound if that is on.

import { announce } from "./announce.js";
import { mountSound } from "./sound.js";
import { phaseOf, shotSentence, situation } from "./words.js";

/** @import { View } from "../rules/view.js" */

const MOST_RETOLD_SHOTS = 4;

/**
 * @param {View} first
 * @returns {(view: View) => void}
 */
export function mountCommentary(first) {
  const play = mountSound();
  let before = first;
  return (view) => {
    const news = view.shots.slice(before.shots.length).slice(-MOST_RETOLD_SHOTS);
    for (const shot of news) announce(shotSentence(view, shot));
    if (phaseOf(view) !== phaseOf(before)) announce(situation(view).join(". "));
    else if (news.length && view.turn === view.you) announce("Your turn.");

    const latest = news.at(-1);
    if (latest) play(latest.result);
    else if (view.status !== before.status) play("bell");
    before = view;
  };
}
