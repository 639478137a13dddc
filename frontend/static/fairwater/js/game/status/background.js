// Calls the player back to a game whose tab is in the background.

import { gettext } from "../../lib/i18n.js";
import { mountNotificationChoice, notify } from "../../lib/notifications.js";
import { named } from "../../lib/words.js";

/** @import { View } from "../../rules/view.js" */

/** @param {View} view */
function call({ status, seats, you, turn, awaiting }) {
  if (status === "placing" && !seats[you ?? 0].commitment) return gettext("Place your fleet");
  return status === "playing" && turn === you && !awaiting ? gettext("Your turn") : "";
}

/**
 * @param {import("../../seat/session.js").Session} session
 * @returns {() => void}
 */
export function mountBackground({ state }) {
  let before = call(state.view);
  if (!state.view.seats[1].bot) mountNotificationChoice();
  // The session's view, since the one that is drawn waits on timers that a hidden tab slows.
  return () => {
    const { view } = state;
    const title = call(view);
    if (title && title !== before && view.you !== null && view.seats[1].player) {
      notify(view.id, title, gettext("Against %(name)s", named(view, 1 - view.you)));
    }
    before = title;
  };
}
