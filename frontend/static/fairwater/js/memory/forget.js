// How many of the player's fleets Expert remembers now, and the button that makes it forget.

import { api } from "../lib/api.js";
import { html, setText } from "../lib/dom.js";
import { guarded } from "../lib/forms.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @param {HTMLElement} parent */
export async function mountForget(parent) {
  const status = html("p", { class: "muted", role: "status", tabindex: -1 });
  const button = html("button", { type: "button", hidden: "" }, gettext("Make Expert forget"));
  const alert = html("p", { class: "notice bad", role: "alert" });
  parent.append(status, html("div", {}, button), alert);

  const forget = guarded(alert, async () => {
    await api("DELETE", "me/memory/");
    setText(
      status,
      gettext("Expert has forgotten your fleets. It starts afresh in your next game."),
    );
    status.focus();
    button.hidden = true;
  });
  button.addEventListener("click", forget);

  await guarded(alert, async () => {
    const { results } = await api("GET", "me/memory/");
    const some = ngettext(
      "Expert now remembers %(count)s fleet of yours.",
      "Expert now remembers %(count)s fleets of yours.",
      results.length,
    );
    setText(status, results.length ? some : gettext("Expert now remembers none of your fleets."));
    button.hidden = !results.length;
  })();
}
