// Blocking one player's challenges, or refusing them all.

import { api } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { guarded } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";

const [status, alert] = ["status", "alert"].map((role) => find(`#challenges [role="${role}"]`));

for (const button of document.querySelectorAll("#challenges [data-player]")) {
  const toggle = guarded(alert, async () => {
    const blocking = button.getAttribute("data-blocked") !== "true";
    await api(blocking ? "POST" : "DELETE", `players/${button.getAttribute("data-player")}/block/`);
    button.setAttribute("data-blocked", `${blocking}`);
    setText(button, blocking ? gettext("Unblock") : gettext("Block"));
    setText(status, blocking ? gettext("They cannot challenge you.") : gettext("Unblocked."));
  });
  // The second half of a double click would undo the first.
  button.addEventListener(
    "click",
    (event) => /** @type {UIEvent} */ (event).detail > 1 || toggle(),
  );
}

/** @type {HTMLInputElement | null} */
const refusing = document.querySelector("#refuse-challenges");
refusing?.addEventListener(
  "change",
  guarded(alert, async () => {
    try {
      const { accept } = await api("POST", "me/challenges/", { accept: !refusing.checked });
      refusing.defaultChecked = !accept;
      setText(
        status,
        accept ? gettext("You take challenges.") : gettext("Nobody can challenge you."),
      );
    } finally {
      refusing.checked = refusing.defaultChecked;
    }
  }),
);
