// The visitor's unfinished games, and public ones to watch.

import { api } from "../api.js";
import { rulesetName } from "../board/names.js";
import { find, html } from "../dom.js";
import { phaseOf, who } from "../game/words.js";
import { gettext } from "../i18n.js";
import { CLASSIC, rulesetOf } from "../rules/rulesets.js";

/** @import { View } from "../rules/view.js" */

const MAX_TO_WATCH = 6;

/** @param {View} view */
const needsYou = (view) =>
  view.you !== null && (phaseOf(view) === "placing" || view.turn === view.you);

/** @type {(view: View, title: string, state: string) => HTMLElement} */
function entry(view, title, state) {
  const ruleset = rulesetOf(view);
  const rules = ruleset === CLASSIC ? "" : html("small", { class: "muted" }, rulesetName(ruleset));
  const name = html("span", {}, title, " ", rules);
  const badge = html("span", { class: needsYou(view) ? "badge primary" : "badge" }, state);
  return html("li", {}, html("a", { class: "button", href: `/g/${view.id}` }, name, " ", badge));
}

/** @param {View} view */
function ownEntry(view) {
  if (view.status === "waiting") {
    const title = view.public ? gettext("Looking for an opponent") : gettext("Your invitation");
    return entry(view, title, gettext("Waiting"));
  }
  const title = gettext("Against %(name)s", { name: who(view, view.you ? 0 : 1) });
  if (phaseOf(view) === "placing") return entry(view, title, gettext("Place your fleet"));
  return entry(view, title, needsYou(view) ? gettext("Your turn") : gettext("Their move"));
}

/** @param {View} view */
function publicEntry(view) {
  const title = gettext("%(first)s against %(second)s", {
    first: who(view, 0),
    second: who(view, 1),
  });
  const shot = gettext("Shot %(number)s", { number: view.shots.length + 1 });
  return entry(view, title, view.status === "placing" ? gettext("Placing") : shot);
}

/** @type {(section: HTMLElement, entries: HTMLElement[]) => void} */
function fill(section, entries) {
  find("ul", section).replaceChildren(...entries);
  section.hidden = !entries.length;
}

/** @type {(filter: string) => Promise<View[]>} */
const openGames = async (filter) =>
  (await api("GET", `games/?status=open&ruleset=any&${filter}`)).results;

async function listOwnGames() {
  const section = document.getElementById("yours");
  if (!section) return;
  const games = await openGames(`player=${section.dataset.player}`);
  games.sort((one, other) => Number(needsYou(other)) - Number(needsYou(one)));
  fill(section, games.map(ownEntry));
}

async function listPublicGames() {
  const games = await openGames("limit=20");
  const watchable = games.filter((view) => view.you === null && view.status !== "waiting");
  fill(find("#public"), watchable.slice(0, MAX_TO_WATCH).map(publicEntry));
}

// Asked for apart, or a busy site's public games would crowd out the visitor's own.
export const listOpenGames = () => Promise.all([listOwnGames(), listPublicGames()]);
