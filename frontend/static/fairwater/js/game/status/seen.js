// Once a player has this game in view, its notification goes, and no other page tells its result.

import { api } from "../../lib/api.js";
import { withdraw } from "../../lib/notifications.js";

/** @import { View } from "../../rules/view.js" */

/**
 * What the site may be keeping for this player, as rooms/notices/news.py decides it.
 * @param {View} view
 */
function newsIn({ status, you, seats, tournament, invite, rules, rematch_offers, ...view }) {
  if (status !== "finished" || you === null || (seats[1].bot && !tournament)) return "";
  if (rules.pace === "own" && rematch_offers[1 - you]) return "rematch";
  const gaveUp = view.ended_by === you && view.end_reason === "resigned";
  const wasPlayed = seats[1].player || seats[1].bot || invite || rules.pace === "own";
  return wasPlayed && !gaveUp && view.end_reason !== "moved" ? "result" : "";
}

/**
 * @param {import("../../seat/session.js").Session} session
 * @returns {(view: View) => void}
 */
export function mountSeen({ state }) {
  let seen = document.querySelector("#game[data-unseen]") ? "" : newsIn(state.view);
  let drawn = seen;

  function tell() {
    if (document.hidden || drawn === seen) return;
    seen = drawn;
    api("POST", "me/seen/", { game: state.view.id }).catch(() => {}); // then it is said again
  }

  function onShown() {
    if (document.hidden) return;
    withdraw(state.view.id);
    tell();
  }

  document.addEventListener("visibilitychange", onShown);
  onShown();
  return (view) => {
    drawn = newsIn(view);
    tell();
  };
}
