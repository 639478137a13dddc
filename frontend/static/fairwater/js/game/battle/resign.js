// Resigning, and the ways onward once the game is lost or over.

import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { hasLost } from "../../rules/phase.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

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
    const cost =
      view.shots.length < 2 && !view.tournament
        ? gettext("The game is called off, and nobody wins.")
        : gettext("You lose this game.");
    setText(find("#resign-cost"), cost);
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
