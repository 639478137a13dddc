// Stepping and scrubbing through a finished game.

import { find, plain, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { shotSentence } from "../../lib/words.js";

/** @import { View } from "../../rules/view.js" */

/**
 * @param {View} record
 * @param {(n: number) => void} onMove called with the number of shots to show
 * @returns {(n: number) => void} moves the replay
 */
export function mountReplay(record, onMove) {
  const total = record.shots.length;
  /** @type {HTMLInputElement} */
  const scrubber = find("#scrubber");
  scrubber.max = `${total}`;
  find("#replay").hidden = !total;

  /** @param {number} wanted */
  function describe(wanted) {
    const n = Math.min(Math.max(wanted, 0), total);
    const shot = record.shots[n - 1];
    const text = shot
      ? [gettext("Shot %(n)s of %(total)s.", { n, total }), shotSentence(record, shot)].join(" ")
      : gettext("Before the first shot.");
    scrubber.value = `${n}`;
    scrubber.setAttribute("aria-valuetext", plain(text));
    setText(find("#replay-caption"), text);
    return n;
  }

  /** @param {number} n */
  const show = (n) => onMove(describe(n));

  /** @param {number} by */
  function move(by) {
    show(scrubber.valueAsNumber + by);
    // Either board may have changed. A review has its own way to keep the right one in sight.
    document.querySelector("#battle:not(:has(.reviewed))")?.scrollIntoView({ block: "nearest" });
  }

  scrubber.addEventListener("change", () => move(0));
  scrubber.addEventListener("input", () => show(scrubber.valueAsNumber));
  for (const [id, step] of Object.entries({ start: -total, back: -1, forward: 1, end: total })) {
    find(`#replay-${id}`).addEventListener("click", () => move(step));
  }
  addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    // The boards and the scrubber have their own use for arrows, and with Alt they mean Back.
    const taken = /** @type {Element} */ (target).closest("[role=grid], input");
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && !taken && !altKey && !metaKey) move(step);
  });
  describe(total);
  return show;
}
