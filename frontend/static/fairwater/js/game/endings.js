// Leaving one game and starting the next: resigning, and the rematch.

import { find, setText } from "../dom.js";
import { who } from "./words.js";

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

  find("#resign").addEventListener("click", () => dialog.showModal());
  find("#resign-confirm").addEventListener("click", session.resign);
  rematch.addEventListener("click", session.offerRematch);

  /** @type {(view: View, you: number) => void} */
  function drawRematch(view, you) {
    const asked = view.rematch_offers[you] || Boolean(state.outbox.rematch);
    const invited = view.rematch_offers[1 - you];
    const rival = who(view, 1 - you);
    let note = invited ? `${rival} wants a rematch.` : "";
    if (asked) note = `Waiting for ${rival} to accept.`;
    if (asked && state.online[1 - you] === false) note = `${rival} has left. Your offer stands.`;
    setText(rematch, asked ? "Rematch offered" : invited ? "Accept the rematch" : "Rematch");
    setText(find("#rematch-note"), view.rematch ? "" : note);
    rematch.setAttribute("aria-disabled", `${asked}`);
    if (view.rematch && !followed) {
      followed = true;
      location.assign(`/g/${view.rematch}`);
    }
  }

  return (view) => {
    const { you, status, seats } = view;
    const over = status === "finished";
    const cost =
      view.shots.length < 2 ? "The game is called off, and nobody wins." : "You lose this game.";
    setText(find("#resign-cost"), cost);
    find("#resign").hidden = you === null || over;
    if (over) dialog.close();

    find("#next").hidden = !over;
    find("#next-game").hidden = !view.rematch;
    if (view.rematch) find("#next-game").setAttribute("href", `/g/${view.rematch}`);
    rematch.hidden = you === null || Boolean(view.rematch) || !(seats[1].player || seats[1].bot);
    if (over && you !== null) drawRematch(view, you);
  };
}
