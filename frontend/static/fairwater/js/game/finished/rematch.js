// Offering a rematch, and going on to the next game.

import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { named } from "../../lib/words.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountRematch(session) {
  const { state } = session;
  const rematch = find("#rematch");
  // Someone who comes back to an old game wants its replay, not to be sent on.
  let followed = Boolean(state.view.rematch);
  let wasInvited = false;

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
      return away && view.rules.pace !== "own"
        ? gettext("%(name)s is not connected. Your offer stands while this page is open.", rival)
        : gettext("Waiting for %(name)s to accept.", rival);
    }
    if (view.rematch_offers[1 - you]) {
      wasInvited = true;
      return away && view.rules.pace !== "own"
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
    const { you, seats } = view;
    const over = view.status === "finished";
    find("#next-game").hidden = !view.rematch;
    if (view.rematch) find("#next-game").setAttribute("href", `/g/${view.rematch}`);
    const repeatable = !view.tournament && (seats[1].player || seats[1].bot);
    rematch.hidden = !over || you === null || Boolean(view.rematch) || !repeatable;
    if (over && you !== null && repeatable) drawRematch(view, you);
  };
}
