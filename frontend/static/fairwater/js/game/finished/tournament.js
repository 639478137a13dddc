// After a tournament's game: back to the standings, or straight on to the next game.

import { find, setText } from "../../lib/dom.js";
import { openFeed } from "../../lib/feed.js";
import { gettext } from "../../lib/i18n.js";
import { gamesIn, goToGame, goToTournament } from "../../tournaments/travel.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

const LINGER_MS = 8000;

/** @type {(gameId: string, tournamentId: string, justEnded: boolean) => void} */
function goToNext(gameId, tournamentId, justEnded) {
  const [note, stay, next] = ["#tournament-note", "#stay", "#tournament-game"].map((id) =>
    find(id),
  );
  let leaving = justEnded ? setTimeout(leave, LINGER_MS) : 0;
  let overdue = false;
  let nextId = "";

  // It goes only on the site's answer, or during a restart it would end on the browser's error page.
  function leave() {
    overdue = true;
    feed.ping();
    draw();
  }

  function draw() {
    stay.hidden = !leaving;
    next.hidden = !nextId;
    next.setAttribute("href", `/g/${nextId}`);
    find("#to-tournament").classList.toggle("primary", !nextId);
    if (nextId) setText(note, gettext("Your next game has begun."));
    else if (!leaving) setText(note, "");
    else if (overdue) setText(note, gettext("You will be taken back as soon as the site answers."));
    else setText(note, gettext("You will be taken back in a few seconds."));
  }

  stay.addEventListener("click", () => find("#to-tournament").focus());
  // Any choice made here, such as the review, overrules the automatic one.
  find(".banner").addEventListener("click", ({ target }) => {
    if (!(/** @type {Element} */ (target).closest("#next, #share-result"))) return;
    clearTimeout(leaving);
    leaving = 0;
    draw();
  });
  const feed = openFeed("me/", {
    pong: () => overdue && leaving && !nextId && goToTournament(tournamentId),
    games({ games }) {
      nextId = gamesIn(games, tournamentId).find(({ id }) => id !== gameId)?.id ?? "";
      if (nextId && leaving) goToGame(nextId);
      else if (overdue) feed.ping(); // a new connection begins with this frame
      draw();
    },
  });
  draw();
}

/**
 * An entrant who watches another game while they wait must not miss their own.
 * @param {string} tournamentId
 */
function awaitOwnGame(tournamentId) {
  openFeed("me/", {
    games({ games }) {
      const begun = gamesIn(games, tournamentId).find((game) => game.to_place);
      if (begun) goToGame(begun.id);
    },
  });
}

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountTournament({ state }) {
  const { id, tournament, rules, you } = state.view;
  if (tournament && rules.pace === "own") {
    // A league takes nobody anywhere.
    if (you !== null) import("./league.js").then((league) => league.offerNextGame(id, tournament));
    return () => {};
  }
  // Someone who comes back to an old game wants its replay, not to be sent on.
  const wasUnderWay = state.view.status !== "finished";
  let ended = false;
  const watching = state.view.you === null && document.querySelector("[data-has-player]");
  if (watching && state.view.tournament) awaitOwnGame(state.view.tournament);
  return ({ id, tournament, status, you }) => {
    if (!tournament || status !== "finished" || you === null || ended) return;
    ended = true;
    goToNext(id, tournament, wasUnderWay);
  };
}
