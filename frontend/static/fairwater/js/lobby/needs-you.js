// The pill in the header, which lists the other games that need the player, and unseen results.

import { api } from "../lib/api.js";
import { find, html, setText, svg } from "../lib/dom.js";
import { openFeed } from "../lib/feed.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { notificationsOn } from "../lib/notifications.js";
import { createCaller } from "./caller.js";
import { resultRows } from "./results.js";
import { ownRows } from "./rows.js";

/** @import { OwnGames } from "../lib/feed.js" */
/** @import { Row } from "./live-list.js" */

const BELL = "M4 11V7a4 4 0 0 1 8 0v4l1 1H3zm2.8 3h2.4";

/** @type {(rows: Row[], hasResults: boolean) => string} */
function summaryOf(rows, hasResults) {
  if (rows.length === 1) return `${rows[0].title} · ${rows[0].badge}`;
  return hasResults
    ? ngettext("News of %(count)s game", "News of %(count)s games", rows.length)
    : ngettext("%(count)s game needs you", "%(count)s games need you", rows.length);
}

/** @param {Row} row */
function itemFor({ id, title, badge }) {
  const parts = [html("span", {}, title), " ", html("span", { class: "badge" }, badge)];
  return html("li", {}, html("a", { class: "button quiet", href: `/g/${id}` }, ...parts));
}

/** @returns {(frame: OwnGames | null) => void} takes null while the games are not known */
export function mountNeedsYou() {
  const [count, words] = [html("b", { "aria-hidden": "true" }), html("span")];
  const bell = svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" });
  bell.append(svg("path", { d: BELL }));
  const summary = html("summary", { class: "primary" }, bell, count, words);
  const [list, trouble] = [html("ul"), html("p", { class: "notice bad", role: "alert" })];
  const dismiss = html("button", { type: "button" }, gettext("Mark results as seen"));
  const panel = html("div", { class: "card" }, list, dismiss, trouble);
  const pill = html("details", { hidden: "" }, summary, panel);
  const news = html("span", { class: "visually-hidden", "aria-live": "polite" });
  find("#needs-you").append(pill, news);
  const call = createCaller(news);
  let drawn = "";

  dismiss.addEventListener("click", async () => {
    setText(trouble, "");
    try {
      await api("POST", "me/seen/");
      pill.open = false;
      find(".brand").focus(); // the pill may be about to go
    } catch (error) {
      setText(trouble, /** @type {Error} */ (error).message);
    }
  });
  addEventListener("click", ({ target }) => {
    pill.open &&= pill.contains(/** @type {Node} */ (target));
  });
  pill.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    pill.open = false;
    summary.focus();
  });

  /** @param {{ id: string }} game */
  const isElsewhere = ({ id }) => location.pathname !== `/g/${id}`;

  return (frame) => {
    pill.hidden = true;
    if (!frame) return;
    // Nobody waits for a game against a house bot.
    const games = frame.games.filter(({ seats, tournament }) => tournament || !seats[1].bot);
    const results = resultRows(frame.results.filter(isElsewhere));
    const rows = [...ownRows(games.filter(isElsewhere)).filter(({ urgent }) => urgent), ...results];
    call(rows);
    pill.hidden = !rows.length;
    if (drawn === JSON.stringify(rows)) return;
    drawn = JSON.stringify(rows);
    setText(count, `${rows.length}`);
    setText(words, summaryOf(rows, results.length > 0));
    list.replaceChildren(...rows.map(itemFor));
    dismiss.hidden = !results.length;
  };
}

/** For a page that has no feed of its own. */
export function followOwnGames() {
  const draw = mountNeedsYou();
  const hideIfDown = (/** @type {string} */ connection) => connection === "live" || draw(null);
  const feed = openFeed("me/", { games: draw }, hideIfDown, { reloads: false });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && !notificationsOn()) feed.sleep();
  });
}
