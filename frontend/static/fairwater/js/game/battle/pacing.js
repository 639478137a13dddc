// A bot fires faster than an eye can follow, and so does an opponent whose shots were recorded
// earlier. The page shows those shots one at a time.

import { isOwnPace } from "../../rules/own-pace.js";

/** @import { Shot, View } from "../../rules/view.js" */

// The player's clock is already running while a run of hits is shown.
const MAX_SHARE_OF_TURN = 1 / 4;

/** @type {(previous: Shot | undefined, seat: number) => number} */
function pauseAfter(previous, seat) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  // With less motion there is no splash to wait for, but a run of hits must still be followed.
  if (still) return previous?.seat === seat ? 600 : 120;
  if (previous?.result === "sunk") return 1100;
  return previous?.seat === seat ? 850 : 650;
}

/**
 * @param {View} first
 * @param {() => void} onDue called when a held shot may be shown
 * @returns {(view: View) => View} the game as it should appear just now
 */
export function createPacer(first, onDue) {
  let shown = first.shots.length + (first.unanswered ? 1 : 0);
  let timer = 0;

  function release() {
    timer = 0;
    shown += 1;
    onDue();
  }

  return (view) => {
    const { shots, seats, unanswered, rules, you } = view;
    const fired = unanswered ? [...shots, unanswered] : shots;
    /** @param {{ seat: number }} shot */
    const isHeld = ({ seat }) => (isOwnPace(view) ? 1 - seat === you : Boolean(seats[seat].bot));
    // Any other shot is shown at once, and so is all that came before it.
    const runStart = fired.map(isHeld).lastIndexOf(false) + 1;
    if (runStart > shown || shown > fired.length) {
      clearTimeout(timer);
      [timer, shown] = [0, Math.min(Math.max(shown, runStart), fired.length)];
    }
    if (shown === fired.length) return view;

    const turn = fired[shown].seat;
    const longest =
      (1000 * (rules.turn_seconds ?? Infinity) * MAX_SHARE_OF_TURN) / (fired.length - runStart);
    timer ||= setTimeout(release, Math.min(pauseAfter(shots[shown - 1], turn), longest));
    const deadline = isOwnPace(view) ? view.deadline : null;
    const undecided = { deadline, awaiting: null, unanswered: null, decision: null };
    return { ...view, ...undecided, status: "playing", shots: shots.slice(0, shown), turn };
  };
}
