// How far the tournament has got, its clock, and the invitation to it.

import { announce } from "../lib/announce.js";
import { countdownText } from "../lib/clock.js";
import { find, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { copyOnClick, showQrCode } from "../lib/share-link.js";
import { timersText } from "../lib/times.js";
import { markedName } from "../lib/words.js";
import { goesOn, playerCount } from "./tournament.js";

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
  const players = playerCount(tournament);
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

/** @param {Page} page */
export function mountHeading(page) {
  const [root, timer] = [find("#tournament"), find("#time-left")];
  setText(find("#timers"), timersText(page.tournament.rules));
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
    timer.hidden = !goesOn(page.tournament) || !ends_at;
    if (ends_at) setText(timer, countdownText(page.clock.msUntil(ends_at)));

    const open = page.hasRoom();
    find("#invitation").hidden = status === "finished";
    setText(
      find("#invitation-title"),
      open ? gettext("Invite players") : gettext("Invite others to watch"),
    );
    find("#for-programs").hidden = !open;
    find("#exports").hidden = status !== "finished" || !page.tournament.started_at;
  };
}
