// The games under way. Those of the leaders come first.

import { asName, find, html, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { labelledName } from "../lib/words.js";
import { keyedRows } from "./rows.js";

/** @import { Page } from "./main.js" */

const MAX_SHOWN = 8;

/** @type {(game: { key: string, label: string }) => [Element, (game: { label: string }) => void]} */
function createRow({ key }) {
  const link = html("a", { href: `/g/${key}` });
  return [html("li", {}, link), ({ label }) => setText(link, label)];
}

/** @param {Page} page */
export function mountGames(page) {
  const drawRows = keyedRows(find("#games ul"), createRow);
  return () => {
    const { games, games_running: running, status } = page.tournament;
    const shown = games.slice(0, MAX_SHOWN).map(({ id, entrants }) => {
      const sides = entrants.map((index) => page.entrants[index]);
      const [one, other] = sides.map((side) => labelledName(side, asName(side.name)));
      return { key: id, label: gettext("%(one)s against %(other)s", { one, other }) };
    });
    drawRows(shown);
    const others = running - shown.length;
    let note = running ? "" : gettext("None is under way just now.");
    if (others) note = ngettext("And %(count)s more game.", "And %(count)s more games.", others);
    setText(find("#games p"), note);
    find("#games").hidden = status !== "running";
  };
}
