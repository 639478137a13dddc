// The organiser's controls.

import { find, setText } from "../dom.js";
import { fieldValue, guarded } from "../forms.js";
import { gettext } from "../i18n.js";
import { confirmed } from "./confirmation.js";
import { takesEntries } from "./tournament.js";

/** @import { Page } from "./main.js" */
/** @import { Entrant } from "./tournament.js" */

/** @param {Page} page */
export function mountOrganiser(page) {
  const [alert, note] = [find("#organiser-error"), find("#organiser-note")];
  const isWaiting = () => page.tournament.status === "waiting";

  /** @type {(selector: string, action: () => Promise<unknown>) => void} */
  const onClick = (selector, action) =>
    find(selector).addEventListener("click", guarded(alert, action));

  onClick("#start", () => page.send("start").then(() => note.focus()));
  onClick("#add-bot", () => page.send("bots", { level: fieldValue("#level") }));
  onClick("#stop", async () => {
    const cost = isWaiting()
      ? gettext("Nobody will play, and it cannot be started again.")
      : gettext("Games under way are cancelled, and the standings become final.");
    if (!(await confirmed(gettext("End the tournament?"), cost, gettext("Yes, end it")))) return;
    await page.send("stop");
    find("#standings-title").focus();
  });

  /** @param {Entrant} entrant */
  async function remove({ name, player, bot }) {
    const cost = player
      ? gettext("They lose any game that they are playing, and cannot join again.")
      : gettext("Its games under way are cancelled.");
    const question = gettext("Remove %(name)s?", { name });
    if (!(await confirmed(question, cost, gettext("Yes, remove")))) return;
    await page.send("remove", player ? { player: player.id } : { level: bot?.split("/")[0] });
    find("#standings-title").focus();
  }

  function draw() {
    const waiting = isWaiting();
    find("#organiser").hidden = page.tournament.status === "finished";
    setText(
      note,
      waiting
        ? gettext("You are the organiser. Start when everyone has joined.")
        : gettext("You are the organiser. It runs and ends by itself."),
    );
    find("#start").hidden = !waiting;
    find("#house-bots").hidden = !takesEntries(page.tournament, page.timeIsUp());
    setText(find("#stop"), waiting ? gettext("Call it off") : gettext("Stop it early"));
  }

  return { draw, remove: guarded(alert, remove) };
}
