// Who has entered, and then how they stand.

import { find, html, setText } from "../lib/dom.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { keyedRows, kindBadge } from "./rows.js";
import { goesOn } from "./tournament.js";

/** @import { Page } from "./main.js" */
/** @import { Entrant } from "./tournament.js" */

export const ROWS_AT_FIRST = 40;
// With more, a projector shows them in columns.
const ROOMY_ROWS = 8;

/** @param {Entrant} entrant */
function remarks({ own, state, no_rank }) {
  const absence = {
    active: "",
    away: pgettext("entrant", "sitting out"),
    left: pgettext("entrant", "left"),
    removed: pgettext("entrant", "removed"),
  }[state];
  const organiser = no_rank === "organiser" && pgettext("entrant", "organiser");
  return [own && pgettext("entrant", "you"), organiser, absence].filter(Boolean).join(" · ");
}

/**
 * @param {Page} page
 * @param {((entrant: Entrant) => void) | null} remove for the organiser
 */
export function mountStandings(page, remove) {
  const more = find("#more button");
  let showingAll = false;

  /** @type {(entrant: Entrant) => [Element, (entrant: Entrant) => void]} */
  function createRow(entrant) {
    let latest = entrant;
    const [rank, wins, losses] = [0, 1, 2].map(() => html("td", { class: "number score" }));
    wins.classList.add("wins");
    const [name, remark] = [html("bdi", { translate: "no" }), html("span", { class: "remark" })];
    const { player } = entrant;
    const label = player?.name ? html("a", { href: `/players/${player.id}` }, name) : name;
    const heading = html("th", { scope: "row" }, label, ...kindBadge(entrant), " ", remark);
    const row = html("tr", {}, rank, heading, wins, losses);
    const button = html("button", { type: "button", class: "quiet danger" }, "×");
    button.addEventListener("click", () => remove?.(latest));
    if (remove) row.append(html("td", { class: "removal" }, button));

    /** @param {Entrant} now */
    function update(now) {
      latest = now;
      setText(rank, `${now.rank ?? "–"}`);
      setText(name, now.name);
      setText(remark, remarks(now));
      setText(wins, `${now.wins}`);
      setText(losses, `${now.losses}`);
      row.classList.toggle("own", now.own);
      button.hidden = now.state === "removed" || !goesOn(page.tournament);
      button.title = button.ariaLabel = gettext("Remove %(name)s", { name: now.name });
    }
    return [row, update];
  }
  const drawRows = keyedRows(find("#standings tbody"), createRow);

  function draw() {
    const { entrants, tournament } = page;
    const begun = Boolean(tournament.started_at);
    setText(find("#standings-title"), begun ? gettext("Standings") : gettext("Entrants"));
    find("#standings").classList.toggle("unscored", !begun);
    find("#standings").classList.toggle("crowded", entrants.length > ROOMY_ROWS);
    find("#nobody").hidden = entrants.length > 0 || tournament.status === "finished";
    find("#standings table").hidden = !entrants.length;
    const isWhole = entrants.length === tournament.entrant_count;
    const all = isWhole && (showingAll || (page.onProjector && tournament.status === "finished"));
    drawRows(entrants.filter(({ own }, index) => all || own || index < ROWS_AT_FIRST));
    for (const why of ["organiser", "left_early"]) {
      find(`[data-no-rank="${why}"]`).hidden = !entrants.some(({ no_rank }) => no_rank === why);
    }
    find("#more").hidden = tournament.entrant_count <= ROWS_AT_FIRST;
    const showAll = ngettext("Show all %(count)s", "Show all %(count)s", tournament.entrant_count);
    setText(more, showingAll ? gettext("Show fewer") : showAll);
  }

  more.addEventListener("click", () => {
    showingAll = !showingAll;
    page.follow(showingAll);
    draw();
  });
  return draw;
}
