// A game with an empty seat: sharing the invitation, waiting for a stranger, or taking the seat.

import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyOnClick, showQrCode } from "../../lib/share-link.js";
import { introduce, startGame } from "../../seat/start.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

const OFFER_BOT_AFTER_MS = 15_000;

/** @param {Error} error */
const showError = (error) => setText(find("#lobby-error"), error.message);

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountEmptySeat(session) {
  const { rules, status, you, invite, public: isPublic } = session.state.view;
  const link = find("#invite-link");
  /** @type {(() => void) | null} */
  let onceCancelled = null;
  // Loaded apart, since only a search needs it.
  const otherSeeks = document.querySelector("#seeks")
    ? import("../../lobby/other-seeks.js").then(({ mountOtherSeeks }) => mountOtherSeeks(session))
    : null;

  if (status === "waiting" && you !== null && !isPublic && !invite) {
    showQrCode(
      find("#invite-qr"),
      link.textContent ?? "",
      gettext("QR code of the invitation link"),
    );
  }
  copyOnClick(find("#copy-link"), link);
  find("#share").hidden = !navigator.share;
  find("#share").addEventListener("click", () => {
    const invitation = { title: gettext("A game of Battleship"), url: link.textContent ?? "" };
    navigator.share(invitation).catch((error) => error.name === "AbortError" || showError(error));
  });

  find("#join").addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await introduce(find("#name"));
      await session.join();
    } catch (error) {
      const refusal = /** @type {Error & { code?: string }} */ (error);
      // The lobby goes with the free seat, so this has to be said outside it.
      if (refusal.code !== "game_full") showError(refusal);
      else session.addNotice(gettext("Someone else took the seat just before you. You can watch."));
    }
  });

  /** @type {(selector: string, then: () => void) => void} */
  const cancelOnClick = (selector, then) =>
    find(selector).addEventListener("click", () => {
      onceCancelled = then;
      session.resign();
    });
  cancelOnClick("#cancel", () => location.assign("/"));
  cancelOnClick("#play-bot", () => {
    const { ruleset, placement_seconds } = rules;
    startGame("hard", { ruleset, placement_seconds }).catch(({ message }) =>
      session.addNotice(message),
    );
  });

  return (view) => {
    const seated = view.you !== null;
    find("#lobby").hidden = view.status !== "waiting" || Boolean(view.invite);
    find("#invite").hidden = !seated || view.public;
    find("#seeking").hidden = !seated || !view.public;
    find("#bot-offer").hidden = -session.clock.msUntil(view.created_at) < OFFER_BOT_AFTER_MS;
    find("#cancel").hidden = !seated;
    find("#join").hidden = seated;
    if (view.status !== "waiting") otherSeeks?.then((stop) => stop());
    if (view.status !== "finished") return;
    onceCancelled?.();
    onceCancelled = null;
  };
}
