// Leaving one game and starting the next: resigning, and the rematch.

import { find, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { hasLost, named } from "./words.js";

/** @import { View } from "../rules/view.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountEndings(session) {
  const { state } = session;
  /** @type {HTMLDialogElement} */
  const dialog = find("#resign-dialog");
  const rematch = find("#rematch");
  // Someone who comes back to an old game wants its replay, not to be sent on.
  let followed = Boolean(state.view.rematch);
  let wasInvited = false;

  find("#resign").addEventListener("click", () => dialog.showModal());
  find("#resign-confirm").addEventListener("click", session.resign);
  rematch.addEventListener("click", ({ detail }) => {
    // The second half of a double click would take the offer straight back.
    if (state.rematch || detail > 1) return;
    if (state.view.rematch_offers[state.view.you ?? 0]) session.withdrawRematch();
    else session.offerRematch();
  });

  /** @type {(view: View, you: number) => string} */
  function rematchNote(view, you) {
    const [rival, away] = [named(view, 1 - you), state.online[1 - you] === false];
    if (view.rematch) return "";
    if (view.rematch_offers[you]) {
      return away
        ? gettext("%(name)s is not connected. Your offer stands while this page is open.", rival)
        : gettext("Waiting for %(name)s to accept.", rival);
    }
    if (view.rematch_offers[1 - you]) {
      wasInvited = true;
      return away
        ? gettext("%(name)s offered a rematch, but is not connected.", rival)
        : gettext("%(name)s wants a rematch.", rival);
    }
    return wasInvited ? gettext("%(name)s is no longer offering a rematch.", rival) : "";
  }

  /** @type {(view: View, you: number) => void} */
  function drawRematch(view, you) {
    const offered = view.rematch_offers[you];
    let label = view.rematch_offers[1 - you] ? gettext("Accept the rematch") : gettext("Rematch");
    if (offered) label = gettext("Withdraw offer");
    setText(rematch, label);
    rematch.classList.toggle("primary", !offered);
    rematch.setAttribute("aria-disabled", `${Boolean(state.rematch)}`);
    setText(find("#rematch-note"), rematchNote(view, you));
    if (view.rematch && !followed) {
      followed = true;
      location.assign(`/g/${view.rematch}`);
    }
  }

  return (view) => {
    const { you, status, seats } = view;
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
    find("#next-game").hidden = !view.rematch;
    if (view.rematch) find("#next-game").setAttribute("href", `/g/${view.rematch}`);
    const repeatable = !view.tournament && (seats[1].player || seats[1].bot);
    rematch.hidden = !over || you === null || Boolean(view.rematch) || !repeatable;
    if (over && you !== null && repeatable) drawRematch(view, you);
  };
}
