// Each entrant's wins against each other, in a round robin.

import { find, html, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { keyedRows, kindBadge } from "./rows.js";

/** @import { Page } from "./main.js" */
/** @import { Entrant } from "./tournament.js" */

// With more, the names above the columns are turned on their side.
const ROOMY_COLUMNS = 6;

/** @type {(column: { key: string, name: string }) => [Element, (column: { name: string }) => void]} */
function createHeading({ key }) {
  const label = html("bdi", { translate: "no" });
  const cell = key ? html("th", { scope: "col" }, label) : html("td");
  return [cell, ({ name }) => setText(label, name)];
}

/** @param {Page} page */
export function mountCrossTable(page) {
  const section = find("#cross-table");

  /** @type {(cell: HTMLElement, entrant: Entrant, rival: Entrant, won: number, lost: number) => void} */
  function drawCell(cell, entrant, rival, won, lost) {
    const played = won + lost > 0;
    const names = { one: entrant.name, other: rival.name, won, lost };
    setText(cell, played ? `${won}` : "");
    cell.title = played ? gettext("%(one)s %(won)s, %(other)s %(lost)s", names) : "";
    const standing = ["behind", played ? "level" : "", "ahead"][Math.sign(won - lost) + 1];
    cell.className = entrant.key === rival.key ? "self" : standing;
  }

  /** @type {(entrant: Entrant) => [Element, (entrant: Entrant) => void]} */
  function createRow(entrant) {
    const name = html("bdi", { translate: "no" });
    const heading = html("th", { scope: "row" }, html("div", {}, name, ...kindBadge(entrant)));
    const row = html("tr", {}, heading);

    /** @param {Entrant} now */
    function update(now) {
      const { entrants } = page;
      const place = entrants.indexOf(now);
      setText(name, now.name);
      row.classList.toggle("own", now.own);
      while (row.cells.length > entrants.length + 1) row.deleteCell(-1);
      for (const [index, rival] of entrants.entries()) {
        const [won, lost] = [now.wins_against?.[index] ?? 0, rival.wins_against?.[place] ?? 0];
        drawCell(row.cells[index + 1] ?? row.insertCell(), now, rival, won, lost);
      }
    }
    return [row, update];
  }

  const drawHeadings = keyedRows(find("thead tr", section), createHeading);
  const drawRows = keyedRows(find("tbody", section), createRow);
  return () => {
    const { entrants } = page;
    section.hidden = !entrants[0]?.wins_against;
    if (section.hidden) return;
    section.classList.toggle("crowded", entrants.length > ROOMY_COLUMNS);
    drawHeadings([{ key: "", name: "" }, ...entrants]);
    drawRows(entrants);
  };
}
