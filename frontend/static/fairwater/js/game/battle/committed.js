// The "Committed" badge, which opens to the full hashes.

import { find, html, plain, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyOnClick } from "../../lib/share-link.js";
import { named } from "../../lib/words.js";

/** @import { View } from "../../rules/view.js" */

function createRow() {
  const [name, hash, button] = [
    html("dt"),
    html("code"),
    html("button", { type: "button" }, gettext("Copy")),
  ];
  copyOnClick(button, hash);
  find("#hashes").append(name, html("dd", {}, hash, button));
  /** @type {(label: string, value: string | null) => void} */
  return (label, value) => {
    setText(name, label);
    setText(hash, value ?? gettext("Not confirmed yet"));
    button.hidden = !value;
    button.setAttribute("aria-label", gettext("Copy the hash: %(label)s", { label: plain(label) }));
  };
}

/** @type {(view: View, seat: number) => string} */
const fleetLabel = (view, seat) =>
  seat === view.you ? gettext("Your fleet") : gettext("%(name)s’s fleet", named(view, seat));

/** @returns {(view: View) => void} */
export function mountCommitted() {
  const [far, near, seed] = [createRow(), createRow(), createRow()];
  return (view) => {
    const you = view.you ?? 0;
    const [theirs, yours] = [1 - you, you].map((seat) => view.seats[seat].commitment);
    far(fleetLabel(view, 1 - you), theirs);
    near(fleetLabel(view, you), yours);
    seed(gettext("The seed for the toss and the bot"), view.seed_commitment);
    find("#tools").hidden = !(view.seats[1].player || view.seats[1].bot);
  };
}
