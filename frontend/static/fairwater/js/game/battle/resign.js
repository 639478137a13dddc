// Resigning, and the ways onward once the game is lost or over.

import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { hasLost } from "../../rules/phase.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

/** @param {View} view */
function cost(view) {
  if (view.shots.length >= 2 || view.tournament) return gettext("You lose this game.");
  // The opponent's shots ahead count, and cannot be seen.
  return isOwnPace(view) && view.status === "playing"
    ? gettext("You lose this game, unless fewer than two shots have been fired in all.")
    : gettext("The game is called off, and nobody wins.");
}

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountResign(session) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#resign-dialog");
  find("#resign").addEventListener("click", () => dialog.showModal());
  find("#resign-confirm").addEventListener("click", session.resign);

  return (view) => {
    const { you, status } = view;
    const over = status === "finished";
    setText(find("#resign-cost"), cost(view));
    find("#resign").hidden = you === null || over || Boolean(view.decision);
    if (over || view.decision) dialog.close();

    // Resign is below the boards, and has gone with the focus. The news is at the top.
    if (hasLost(view) && find("#next").hidden) {
      find("#headline").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    find("#next").hidden = !over && !hasLost(view);
  };
}
