// Keeping a search for a stranger going: through an outage, and past a partner who never turns up.

import { api } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { isOwnPace } from "../../rules/own-pace.js";
import { createGame } from "../../seat/start.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

const NO_SHOW_MS = 15_000;
const RETRY_MS = 3000;
// Carries the reason to the next game's page.
const AFTER_NO_SHOW = "#after-no-show";

/** @param {View} view */
const isUnpaired = ({ seats }) => !seats[1].player;

/**
 * A search that the server dropped should go on, but not one that somebody ended.
 * @param {View} view
 */
const isStillWanted = (view) => isUnpaired(view) && (view.end_reason ?? "expired") === "expired";

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountSeeking(session) {
  const { state, saved, save } = session;
  const { id, rules } = state.view;
  const searchAgain = find("#search-again");
  // A game that had ended before this page opened is only being looked at.
  const wasLive = state.view.status !== "finished";
  let wasLost = false;
  let hasSlept = false;
  let pairedAt = Infinity;
  let noShow = false;
  /** @type {"idle" | "due" | "asking"} */
  let search = "idle";

  if (location.hash === AFTER_NO_SHOW) {
    history.replaceState(null, "", location.pathname);
    session.addNotice(gettext("Your last opponent never turned up, so the search went on."));
  }

  async function seek() {
    search = "asking";
    const found = await createGame("anyone", rules);
    if (found.id !== id) {
      // Somebody may have taken the seat here while the request was on its way.
      const here = await api("GET", `games/${id}/`);
      if (here.status === "finished") {
        await save((saved) => ({ ...saved, nextGame: found.id }));
        return goTo(found.id);
      }
      if (found.status === "waiting") await api("POST", `games/${found.id}/resign/`);
    }
    stop();
  }

  function stop() {
    search = "idle";
    state.searching = false;
  }

  /** @param {string} next */
  function goTo(next) {
    search = "asking";
    location.replace(`/g/${next}${noShow ? AFTER_NO_SHOW : ""}`);
  }

  /** @param {{ message: string }} refusal such as how long to wait after abandoning games */
  function giveUp({ message }) {
    stop();
    session.addNotice(message);
  }

  /** @param {{ code?: string, message: string }} refusal */
  function retryOrGiveUp(refusal) {
    if (refusal.code !== "unavailable") return giveUp(refusal);
    setTimeout(() => {
      search = "due";
    }, RETRY_MS);
  }

  /** @type {(view: View, partner: number) => void} */
  function watchPartner(view, partner) {
    pairedAt = Math.min(pairedAt, performance.now());
    if (saved().metOpponent || saved().resigned || noShow) return;
    if (state.online[partner] || view.seats[partner].commitment) {
      pairedAt = Infinity;
      save((saved) => ({ ...saved, metOpponent: true }));
    } else if (state.online[partner] === false && performance.now() - pairedAt >= NO_SHOW_MS) {
      [noShow, search] = [true, "due"];
      session.resign();
    }
  }

  searchAgain.addEventListener("click", () => search === "idle" && seek().catch(giveUp));

  return () => {
    const { view, connection } = state;
    const over = view.status === "finished";
    searchAgain.hidden = !(view.public && view.you !== null && view.ending === "aborted");
    if (!view.public || view.you === null || !wasLive || isOwnPace(view)) return;
    if (connection === "lost") wasLost = true;
    if (state.stale) hasSlept = true;
    if (connection !== "live" || search === "asking") return;

    const { nextGame, resigned } = saved();
    if (nextGame) return goTo(nextGame); // another tab has moved on
    if (view.status === "placing") watchPartner(view, 1 - view.you);
    if ((wasLost || (hasSlept && over)) && isStillWanted(view) && !resigned) search = "due";
    wasLost = hasSlept = false;
    if (search === "due" && !noShow && (resigned || !isStillWanted(view))) stop();
    if (search !== "due" || !(over || isUnpaired(view))) return;
    state.searching = true;
    seek().catch(retryOrGiveUp);
  };
}
