// A challenge that awaits its answer, and the offer to send one after a game.

import { api } from "../../lib/api.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyOnClick } from "../../lib/share-link.js";
import { named } from "../../lib/words.js";
import { phaseOf } from "../../rules/phase.js";
import { rulesetOf } from "../../rules/rulesets.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

/** @param {Session} session */
function mountButtons(session) {
  const { id, seats } = session.state.view;
  /** @type {(selector: string, answer: () => Promise<unknown>) => void} */
  const onClick = (selector, answer) =>
    document.querySelector(selector)?.addEventListener("click", () => {
      setText(find("#challenge-error"), "");
      answer().catch(({ message }) => setText(find("#challenge-error"), message));
    });
  onClick("#accept", session.join);
  onClick("#decline", () => api("POST", `games/${id}/decline/`));
  onClick("#decline-and-block", () => api("POST", `players/${seats[0].player?.id}/block/`));
  if (session.state.view.you === null) return;
  find("#withdraw").addEventListener("click", session.resign);
  copyOnClick(find("#copy-challenge"), find("#challenge-link"));
}

/** @param {View} view */
function drawOffer(view) {
  const rival = view.you === null ? null : view.seats[1 - view.you].player;
  const offered = view.status === "finished" && !view.tournament && rival?.name;
  find("#challenge-again").hidden = !offered;
  if (!offered || view.you === null) return;
  const link = find("#challenge-again a");
  link.setAttribute("href", `/challenge?player=${rival.id}&ruleset=${rulesetOf(view).name}`);
  setText(link, gettext("Challenge %(name)s to a later game", named(view, 1 - view.you)));
}

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountChallenge(session) {
  /** @type {HTMLElement | null} */
  const card = document.querySelector("#challenge");
  if (card) mountButtons(session);
  return (view) => {
    if (card) card.hidden = phaseOf(view) !== "waiting";
    drawOffer(view);
  };
}
