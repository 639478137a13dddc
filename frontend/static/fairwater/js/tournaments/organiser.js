// The organiser's controls.

import { asName, find, setText } from "../lib/dom.js";
import { fieldValue, guarded } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { confirmed } from "./confirmation.js";
import { goesOn, isLeague, takesEntries } from "./tournament.js";

/** @import { Page } from "./main.js" */
/** @import { Entrant } from "./tournament.js" */

/** @param {Page} page */
export function mountOrganiser(page) {
  const [alert, note] = [find("#organiser-error"), find("#organiser-note")];
  const isWaiting = () => page.tournament.status === "waiting";
  const mayCostRank = () => !isWaiting() && page.entrants.some(({ own, rank }) => own && rank);

  /** @type {typeof confirmed} */
  function confirmedAct(question, cost, yes) {
    const rule = gettext("You play too, so you will have no rank if this may raise your place.");
    return confirmed(question, mayCostRank() ? `${cost} ${rule}` : cost, yes);
  }

  /** @type {(selector: string, action: () => Promise<unknown>) => void} */
  const onClick = (selector, action) =>
    find(selector).addEventListener("click", guarded(alert, action));

  onClick("#start", () => page.send("start").then(() => note.focus()));
  onClick("#add-bot", async () => {
    const [question, yes] = [gettext("Add a house bot?"), gettext("Yes, add it")];
    if (mayCostRank() && !(await confirmedAct(question, gettext("Games against it count."), yes))) {
      return;
    }
    await page.send("bots", { level: fieldValue("#level") });
  });
  onClick("#stop", async () => {
    const cost = isWaiting()
      ? gettext("Nobody will play, and it cannot be started again.")
      : gettext("Games that are not yet decided are cancelled, and no more will start.");
    if (!(await confirmedAct(gettext("End the tournament?"), cost, gettext("Yes, end it")))) return;
    await page.send("stop");
    find("#standings-title").focus();
  });

  /** @param {Entrant} entrant */
  async function remove({ name, player, bot }) {
    const cost = player
      ? gettext("They lose any game that is not yet decided, have no rank, and cannot join again.")
      : gettext("Its games that are not yet decided are cancelled.");
    const question = gettext("Remove %(name)s?", { name: asName(name) });
    if (!(await confirmedAct(question, cost, gettext("Yes, remove")))) return;
    await page.send("remove", player ? { player: player.id } : { level: bot?.split("/")[0] });
    find("#standings-title").focus();
  }

  function draw() {
    const waiting = isWaiting();
    find("#organiser").hidden = !goesOn(page.tournament);
    setText(
      note,
      waiting
        ? gettext("You are the organiser. Start when everyone has joined.")
        : gettext("You are the organiser. It runs and ends by itself."),
    );
    find("#start").hidden = !waiting;
    find("#house-bots").hidden =
      isLeague(page.tournament) || !takesEntries(page.tournament, page.timeIsUp());
    setText(find("#stop"), waiting ? gettext("Call it off") : gettext("Stop it early"));
  }

  return { draw, remove: guarded(alert, remove) };
}
