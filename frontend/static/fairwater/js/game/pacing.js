// A bot answers faster than an eye can follow, so the page holds its shot back for a moment.

/** @import { View } from "../rules/view.js" */

const MOST_HELD_SHOTS = 2;

/** @param {View["shots"][number] | undefined} previous */
function pauseAfter(previous) {
  // With less motion there is no splash to wait for.
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 120;
  return previous?.result === "sunk" ? 1100 : 650;
}

/**
 * @param {View} first
 * @param {() => void} onDue called when a held shot may be shown
 * @returns {(view: View) => View} the game as it should appear just now
 */
export function createPacer(first, onDue) {
  let shown = first.shots.length;
  let timer = 0;

  function release() {
    timer = 0;
    shown += 1;
    onDue();
  }

  return (view) => {
    const { shots, seats } = view;
    // After a long gap, go straight to the present.
    if (Math.abs(shots.length - shown) > MOST_HELD_SHOTS) shown = shots.length;
    while (shown < shots.length && !seats[shots[shown].seat].bot) shown += 1;
    if (shown >= shots.length) {
      shown = shots.length;
      return view;
    }
    if (!timer) timer = setTimeout(release, pauseAfter(shots[shown - 1]));
    const turn = shots[shown].seat;
    return { ...view, status: "playing", shots: shots.slice(0, shown), turn, deadline: null };
  };
}
