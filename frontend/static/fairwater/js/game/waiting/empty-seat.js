// A game with an empty seat: sharing the invitation, waiting for a stranger, or taking the seat.

import { api } from "../../lib/api.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyOnClick, showQrCode } from "../../lib/share-link.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { phaseOf } from "../../rules/phase.js";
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
  const { id, rules, status, you, invite, public: isPublic } = session.state.view;
  const link = find("#invite-link");
  /** @type {(() => void) | null} */
  let onceCancelled = null;
  let leaving = false;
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
  cancelOnClick("#cancel-placing", () => location.assign("/"));
  cancelOnClick("#play-bot", () => {
    const { ruleset, placement_seconds } = rules;
    startGame("hard", { ruleset, placement_seconds }).catch(({ message }) =>
      session.addNotice(message),
    );
  });

  /** @param {View} view */
  function followIfMoved({ end_reason: reason, rematch }) {
    if (reason !== "moved" || leaving) return;
    leaving = true;
    location.replace(`/g/${rematch}`);
  }

  document.querySelector("#to-own-pace")?.addEventListener("click", () =>
    api("POST", `games/${id}/own-pace/`).then(followIfMoved, ({ code, message }) => {
      // Somebody has just sat down, which the page is about to show.
      if (code !== "wrong_status") session.addNotice(message);
    }),
  );

  return (view) => {
    const [seated, phase] = [view.you !== null, phaseOf(view)];
    followIfMoved(view);
    find("#cancel-placing").hidden = !(seated && view.status === "waiting" && phase === "placing");
    find("#lobby").hidden = phase !== "waiting" || Boolean(view.invite);
    find("#invite").hidden = !seated || view.public;
    find("#seeking").hidden = !seated || !view.public;
    find("#bot-offer").hidden =
      isOwnPace(view) || -session.clock.msUntil(view.created_at) < OFFER_BOT_AFTER_MS;
    find("#cancel").hidden = !seated;
    find("#join").hidden = seated;
    if (view.status !== "waiting") otherSeeks?.then((stop) => stop());
    if (view.status !== "finished") return;
    onceCancelled?.();
    onceCancelled = null;
  };
}
