// Who is looking for a game, and the fleets that wait, each to be accepted in a tap.

import { api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { startGame } from "../seat/start.js";
import { createLiveList } from "./live-list.js";
import { seekRows } from "./rows.js";

/** @import { ListedGame } from "../lib/feed.js" */
/** @import { Rules } from "../rules/view.js" */

/** @type {ListedGame[]} Other people's, as last listed. */
let fleets = [];

/**
 * Start a game. A fleet that waits under these rules is opened, since its page takes the seat only
 * once the ships are placed.
 * @type {(opponent: string, rules: Partial<Rules>) => Promise<void>}
 */
export async function startOrTake(opponent, rules) {
  const wanted = opponent === "anyone" && rules.pace === "own";
  const fleet = wanted && fleets.find((each) => each.rules.ruleset === rules.ruleset);
  return fleet ? location.assign(`/g/${fleet.id}`) : startGame(opponent, rules);
}

/** @param {string} id */
export async function takeSeat(id) {
  // Two who accept each other at once are both answered with the one game that they are in.
  const game = await api("POST", `games/${id}/join/`).catch((error) => {
    const gone = ["game_full", "wrong_status"].includes(error.code);
    throw gone ? new Error(gettext("That player is no longer looking for a game.")) : error;
  });
  location.assign(`/g/${game.id}`);
}

/**
 * @param {(id: string) => void} onAccept
 * @returns {(seeks: ListedGame[] | null) => void}
 */
export function mountSeeks(onAccept) {
  const section = find("#seeks");
  const draw = createLiveList(section);
  section.addEventListener("click", (event) => {
    const id = /** @type {Element} */ (event.target).closest("a")?.dataset.game;
    // Opened in another tab, the link only shows the invitation.
    if (!id || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (fleets.some((fleet) => fleet.id === id)) return;
    event.preventDefault();
    onAccept(id);
  });
  return (seeks) => {
    fleets = seeks?.filter(({ rules }) => rules.pace === "own") ?? [];
    draw(seeks && seekRows(seeks));
  };
}
