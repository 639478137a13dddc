// The first three ranks of a tournament that is over.

import { find, html } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { kindBadge } from "./rows.js";

/** @import { Page } from "./main.js" */
/** @import { Entrant } from "./tournament.js" */

const RANKS = [1, 2, 3];
const MAX_NAMES = 4;

/** @param {Entrant[]} holders who share one rank */
function step(holders) {
  const [{ rank, wins }, others] = [holders[0], holders.length - MAX_NAMES];
  const names = holders
    .slice(0, MAX_NAMES)
    .map((holder) =>
      html(
        "p",
        {},
        html("bdi", { class: "name", translate: "no" }, holder.name),
        ...kindBadge(holder),
      ),
    );
  if (others > 0)
    names.push(html("p", {}, ngettext("and %(count)s more", "and %(count)s more", others)));
  const block = html(
    "div",
    { class: "step" },
    html("strong", {}, `${rank}`),
    " ",
    ngettext("%(count)s win", "%(count)s wins", wins),
  );
  return html("li", { "data-rank": `${rank}` }, ...names, block);
}

/** @param {Page} page */
export function mountPodium(page) {
  return () => {
    const winners = page.entrants.filter(
      ({ wins }) => wins && page.tournament.status === "finished",
    );
    const steps = RANKS.map((rank) => winners.filter((entrant) => entrant.rank === rank))
      .filter((holders) => holders.length)
      .map(step);
    find("#podium ol").replaceChildren(...steps);
    find("#podium").hidden = !steps.length;
  };
}
