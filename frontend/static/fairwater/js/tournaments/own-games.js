// The games that an entrant of a league has left, and the quick ways through them.

import { ApiError, api } from "../lib/api.js";
import { asName, find, html, setText } from "../lib/dom.js";
import { guarded } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { momentText } from "../lib/times.js";
import { newSalt } from "../rules/commitments.js";
import { randomFleet } from "../rules/random-fleet.js";
import { rulesetOf } from "../rules/rulesets.js";
import { confirmed } from "./confirmation.js";
import { gamesToPlay, needsPlayer } from "./league.js";
import { keyedRows } from "./rows.js";

/** @import { OwnGame } from "../lib/feed.js" */
/** @import { Page } from "./main.js" */

/** @typedef {{ key: string, title: string, step: string, urgent: boolean }} Row */

/** @param {OwnGame} game */
function nextStep(game) {
  if (game.to_place) return gettext("Place your fleet");
  if (game.your_turn) return gettext("Fire your shots");
  return game.status === "placing"
    ? gettext("Waiting for their fleet")
    : gettext("Waiting for their shots");
}

/** @type {(row: Row) => [Element, (row: Row) => void]} */
function createRow({ key }) {
  const [title, step] = [html("strong"), html("span", { class: "small" })];
  const link = html("a", { href: `/g/${key}` }, title, " ", step);
  /** @param {Row} row */
  function update(row) {
    setText(title, row.title);
    setText(step, row.step);
    link.classList.toggle("urgent", row.urgent);
  }
  return [html("li", {}, link), update];
}

/** @param {OwnGame} game */
async function placeAtRandom(game) {
  const body = { fleet: randomFleet({}, rulesetOf(game)), salt: newSalt() };
  try {
    await api("POST", `games/${game.id}/fleet/`, body);
  } catch (error) {
    // It may have been placed in another tab meanwhile, or have ended.
    const isDone =
      error instanceof ApiError && ["fleet_locked", "wrong_status"].includes(error.code);
    if (!isDone) throw error;
  }
}

/** @param {Page} page */
export function mountOwnGames(page) {
  const [section, next, placeAll] = [find("#own-games"), find("#play-next"), find("#place-all")];
  const drawRows = keyedRows(find("ul", section), createRow);
  const unplaced = () => (page.ownGames ?? []).filter((game) => game.to_place);

  async function placeTheRest() {
    const question = gettext("Randomise all your fleets?");
    const cost = gettext("Each fleet that you have not confirmed is drawn afresh, and locked.");
    if (!(await confirmed(question, cost, gettext("Yes, randomise")))) return;
    for (const game of unplaced()) await placeAtRandom(game);
    find("#own-games-title").focus();
  }
  placeAll.addEventListener("click", guarded(find("#own-games-error"), placeTheRest));

  /** @type {(game: OwnGame) => Row} */
  function rowOf(game) {
    const rivalId = game.seats[game.you === 0 ? 1 : 0].player?.id;
    const name = asName(page.entrants.find(({ key }) => key === rivalId)?.name ?? "");
    const parts = [nextStep(game)];
    if (game.deadline && game.deadline !== page.tournament.ends_at) {
      parts.push(gettext("until %(time)s", { time: momentText(game.deadline) }));
    }
    const title = gettext("Against %(name)s", { name });
    return { key: game.id, title, step: parts.join(" · "), urgent: needsPlayer(game) };
  }

  return () => {
    const games = page.ownGames ?? [];
    const toPlay = gamesToPlay(games);
    section.hidden = !games.length || page.tournament.status === "finished";
    next.hidden = !toPlay.length;
    if (toPlay.length) next.setAttribute("href", `/g/${toPlay[0].id}`);
    placeAll.hidden = !unplaced().length;
    drawRows([...toPlay, ...games.filter((game) => !needsPlayer(game))].map(rowOf));
  };
}
