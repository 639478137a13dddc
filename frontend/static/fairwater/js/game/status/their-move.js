// What a player can do while the game waits for an opponent who is not there.

import { announce } from "../../lib/announce.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { shareOnClick } from "../../lib/share-link.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { mayClaim, phaseOf } from "../../rules/phase.js";
import { lateness } from "./situation.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

/**
 * Before the second shot there is no win to claim.
 * @param {View} view
 */
const hasResult = ({ shots }) => shots.length >= 2;

/**
 * Empty if the game is not waiting in this way.
 * @param {View} view with the player's own run
 */
function advice(view) {
  if (view.you === null) return "";
  const rival = 1 - view.you;
  if (mayClaim(view)) {
    const choice = hasResult(view)
      ? gettext("You can claim the win, or go on waiting.")
      : gettext("You can call the game off, or go on waiting.");
    return `${lateness(view)} ${choice}`;
  }
  if (view.held_for === rival) return gettext("The game waits for them, and no clock is running.");
  return isOwnPace(view) && (phaseOf(view) === "ready" || view.turn === rival)
    ? gettext("You can close this page. The game is kept on the front page, in Your games.")
    : "";
}

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountTheirMove({ state, claim }) {
  const panel = find("#their-move");
  let said = advice(state.view);

  find("#claim").addEventListener("click", claim);
  shareOnClick(find("#nudge"), () => ({
    text: gettext("It is your move in our game of Battleship."),
    url: find("#invite-link").textContent ?? "",
  }));

  return (view) => {
    const text = state.stale && !isOwnPace(view) ? "" : advice(view);
    if (text && text !== said) announce(text);
    said = text;
    if (!text && panel.contains(document.activeElement)) find("#headline").focus();
    panel.hidden = !text;
    setText(find("p", panel), text);
    find("#nudge").hidden = view.public; // there is no way to reach a stranger
    find("#claim").hidden = !mayClaim(view);
    setText(find("#claim"), hasResult(view) ? gettext("Claim the win") : gettext("Call it off"));
    const offer = document.querySelector("#game > #notify-choice");
    if (text && offer && isOwnPace(view)) panel.append(offer);
  };
}
