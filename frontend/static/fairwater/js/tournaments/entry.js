// The visitor's own part: joining, leaving, coming back, and being taken to their game.

import { api } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { guarded, onSubmit } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { mountNotificationChoice } from "../lib/notifications.js";
import { introduce } from "../seat/start.js";
import { confirmed } from "./confirmation.js";
import { whatIsLeft } from "./league.js";
import { goesOn, isLeague, takesEntries } from "./tournament.js";
import { cameFromGame, goToGame } from "./travel.js";

/** @import { Page } from "./main.js" */
/** @import { Entrant } from "./tournament.js" */

/** @param {Page} page */
function outsiderNote(page) {
  if (page.hasRoom()) return gettext("Join to play. You need no account.");
  if (takesEntries(page.tournament, page.timeIsUp())) return gettext("It is full. You can watch.");
  return gettext("It is too late to join. You can watch.");
}

/** @type {(page: Page, state: Entrant["state"]) => string} */
function leagueNote({ tournament, ownGames }, state) {
  if (state === "left") return gettext("You have left. You can watch.");
  if (tournament.status === "waiting") {
    return gettext("You are in. Once it starts, play your games here whenever you like.");
  }
  // The games are started a few at a time.
  const known = ownGames && (ownGames.length || !tournament.games_to_start);
  return known ? whatIsLeft(ownGames) : gettext("You are in.");
}

/** @type {(page: Page, state: Entrant["state"]) => string} */
function entrantNote(page, state) {
  const { tournament, ownGames, timeIsUp } = page;
  if (state === "removed") return gettext("The organiser has removed you. You can watch.");
  if (isLeague(tournament)) return leagueNote(page, state);
  if (state === "left") return gettext("You have left. You can come back.");
  if (state === "away") return gettext("You missed two games in a row, so you are sitting out.");
  if (tournament.status === "waiting") {
    return gettext("You are in. Keep this page open, and it will take you to each of your games.");
  }
  if (ownGames?.length) return gettext("You have a game under way.");
  if (timeIsUp()) return gettext("You are in, but no more games will start.");
  return gettext("You are in. If you have another game to play, this page will take you to it.");
}

/** @param {Page["tournament"]} tournament */
function costOfLeaving(tournament) {
  if (isLeague(tournament)) {
    return gettext(
      "You lose all your unfinished games, even where you have fired every shot, and cannot come back. If you have played under half of yours, none of them counts.",
    );
  }
  return tournament.system === "arena"
    ? gettext("You lose any game that is not yet decided. Your results stay.")
    : gettext(
        "You lose any game that is not yet decided, and those that you do not come back for. If you have played under half of yours, none of them counts.",
      );
}

/** @param {Page} page */
export function mountEntry(page) {
  const league = isLeague(page.tournament);
  const [form, note, join] = [find("#entry"), find("#entry-note"), find("#join")];
  let leaving = false;
  mountNotificationChoice();

  onSubmit(form, async () => {
    await introduce(find("#name"));
    if (!page.playerId) page.identify((await api("GET", "me/")).player.id);
    await page.send("join");
    note.focus();
  });

  const leave = guarded(find("#entry-error"), async () => {
    const cost = costOfLeaving(page.tournament);
    const free = page.tournament.status === "waiting";
    if (!free && !(await confirmed(gettext("Leave the tournament?"), cost, gettext("Yes, leave"))))
      return;
    await page.send("leave");
    note.focus();
  });
  find("#leave").addEventListener("click", leave);

  return () => {
    // Someone who is removed before they have played is not in the standings.
    const removed = page.tournament.removed.includes(page.playerId ?? "");
    const own = removed ? "removed" : page.entrants.find((entrant) => entrant.own)?.state;
    const game = league ? null : page.ownGames?.[0];
    const onlyOrganises = page.playerId === page.tournament.organiser.id && !own && !page.hasRoom();
    form.hidden = !goesOn(page.tournament) || onlyOrganises;
    setText(note, own ? entrantNote(page, own) : outsiderNote(page));
    setText(join, own ? gettext("I’m back") : gettext("Join"));
    join.hidden = own ? league || !["away", "left"].includes(own) : !page.hasRoom();
    find("#entry-name").hidden = Boolean(own) || !page.hasRoom();
    find("#leave").hidden = own !== "active";
    find("#entry-notify").hidden = own !== "active";
    find("#own-game").hidden = !game;
    if (!game) return;
    find("#own-game").setAttribute("href", `/g/${game.id}`);
    if (leaving || cameFromGame(game.id)) return;
    leaving = true;
    goToGame(game.id);
  };
}
