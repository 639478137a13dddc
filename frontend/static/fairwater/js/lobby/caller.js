import { setText } from "../lib/dom.js";
import { notify } from "../lib/notifications.js";

/** @import { Row } from "./live-list.js" */

/**
 * @param {Element} liveRegion
 * @returns {(rows: Row[]) => void} says when a game has come to need the player
 */
export function createCaller(liveRegion) {
  /** @type {Row[] | undefined} */
  let before;
  return (rows) => {
    for (const { id, title, badge, urgent } of rows) {
      if (!before || !urgent || before.some((old) => old.id === id && old.badge === badge))
        continue;
      setText(liveRegion, `${title}. ${badge}`);
      notify(id, title, badge);
    }
    before = rows;
  };
}
