// How far the tournament has got, its clock, and the invitation to it.

import { announce } from "../lib/announce.js";
import { countdownText } from "../lib/clock.js";
import { find, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { copyOnClick, showQrCode } from "../lib/share-link.js";
import { duration, momentText, timersText } from "../lib/times.js";
import { markedName } from "../lib/words.js";
import { goesOn, isLeague } from "./tournament.js";

/** @import { Page } from "./main.js" */
/** @import { Tournament } from "./tournament.js" */

/** @param {Tournament} tournament */
function howItEnded({ started_at, stopped_at }) {
  if (!started_at) return gettext("It was called off before it started.");
  return stopped_at
    ? gettext("It was stopped early. These are the final standings.")
    : gettext("It is over. These are the final standings.");
}

/** @param {Page} page */
function progress({ tournament, timeIsUp }) {
  const { status, games_running: running, games_to_start: toStart } = tournament;
  const players = tournament.player_count;
  if (status === "finished") return howItEnded(tournament);
  if (status === "waiting") {
    return players
      ? ngettext(
          "Not started. %(count)s player has joined.",
          "Not started. %(count)s players have joined.",
          players,
        )
      : gettext("Not started. It is open to anyone with the link.");
  }
  if (tournament.stopped_at) {
    return gettext("It was stopped early. Games that were decided are finishing, and count.");
  }
  if (toStart !== null) {
    return ngettext(
      "Under way, with %(count)s game to go.",
      "Under way, with %(count)s games to go.",
      toStart + running,
    );
  }
  return timeIsUp()
    ? gettext("Time is up. Games under way are played out, and count.")
    : ngettext("Under way, with %(count)s player.", "Under way, with %(count)s players.", players);
}

/** @param {Page} page of a league */
function deadlineText({ tournament, timeIsUp }) {
  const { ends_at, rules, late_battle_seconds: late } = tournament;
  if (!goesOn(tournament)) return "";
  if (!ends_at) {
    const time = duration(rules.turn_seconds ?? 0);
    return gettext("Time for all the games, from the start: %(time)s.", { time });
  }
  if (timeIsUp()) {
    const latest = new Date(Date.parse(ends_at) + 1000 * (late ?? 0)).toISOString();
    const time = momentText(latest);
    return gettext("The deadline has passed. Battles that began late end by %(time)s.", { time });
  }
  return gettext("Deadline: %(time)s. A battle that begins late still gets %(grace)s.", {
    time: momentText(ends_at),
    grace: duration(late ?? 0),
  });
}

/** @param {Page} page */
export function mountHeading(page) {
  const [root, timer] = [find("#tournament"), find("#time-left")];
  const league = isLeague(page.tournament);
  const holdsFleets = gettext("The host holds all the fleets, to answer while players are away.");
  setText(find("#timers"), league ? holdsFleets : timersText(page.tournament.rules));
  const label = gettext("QR code of the link to this tournament");
  showQrCode(find("#invitation-qr"), find("#link").textContent ?? "", label);
  copyOnClick(find("#copy-link"), find("#link"));
  copyOnClick(find("#copy-command"), find("#command"));
  return () => {
    const { name, status, ends_at, organiser } = page.tournament;
    if (root.dataset.status !== status) {
      announce(progress(page));
      root.dataset.status = status;
    }
    setText(find("#title"), name);
    setText(find("#progress"), progress(page));
    const by = { name: markedName({ player: organiser, bot: null }) };
    setText(find("#organised-by"), gettext("Organised by %(name)s", by));
    timer.hidden = !goesOn(page.tournament) || !ends_at || (league && page.timeIsUp());
    if (league) setText(find("#deadline"), deadlineText(page));
    if (ends_at) setText(timer, countdownText(page.clock.msUntil(ends_at)));

    const open = page.hasRoom();
    find("#invitation").hidden = status === "finished";
    setText(
      find("#invitation-title"),
      open ? gettext("Invite players") : gettext("Invite others to watch"),
    );
    find("#for-programs").hidden = !open || league; // `fairwater play` keeps its fleets sealed
    find("#exports").hidden = status !== "finished" || !page.tournament.started_at;
  };
}
