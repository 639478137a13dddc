// The visitor's unfinished games, and public ones to watch.

import { api } from "../api.js";
import { find, html } from "../dom.js";
import { phaseOf, who } from "../game/words.js";

/** @import { View } from "../rules/view.js" */

const MOST_TO_WATCH = 6;

/** @type {(view: View, title: string, state: string, urgent?: boolean) => HTMLElement} */
function entry(view, title, state, urgent = false) {
  const badge = html("span", { class: urgent ? "badge primary" : "badge" }, state);
  return html("li", {}, html("a", { class: "button", href: `/g/${view.id}` }, title, " ", badge));
}

/** @param {View} view */
function ownEntry(view) {
  if (view.status === "waiting") {
    return entry(view, view.public ? "Looking for an opponent" : "Your invitation", "Waiting");
  }
  const title = `Against ${who(view, view.you ? 0 : 1)}`;
  if (phaseOf(view) === "placing") return entry(view, title, "Place your fleet", true);
  return view.turn === view.you
    ? entry(view, title, "Your turn", true)
    : entry(view, title, "Their move");
}

/** @param {View} view */
function publicEntry(view) {
  const state = view.status === "placing" ? "Placing" : `Shot ${view.shots.length + 1}`;
  return entry(view, `${who(view, 0)} against ${who(view, 1)}`, state);
}

/** @type {(section: HTMLElement, entries: HTMLElement[]) => void} */
function fill(section, entries) {
  find("ul", section).replaceChildren(...entries);
  section.hidden = !entries.length;
}

/** @type {(filter: string) => Promise<View[]>} */
const openGames = async (filter) => (await api("GET", `games/?status=open&${filter}`)).results;

export async function listOpenGames() {
  const { player } = find("#yours").dataset;
  // Asked for apart, or a busy site's public games would crowd out the visitor's own.
  const [own, all] = await Promise.all([
    player ? openGames(`player=${player}`) : [],
    openGames("limit=20"),
  ]);
  const watchable = all.filter((view) => view.you === null && view.status !== "waiting");
  fill(find("#yours"), own.map(ownEntry));
  fill(find("#public"), watchable.slice(0, MOST_TO_WATCH).map(publicEntry));
}
