// After a game against Expert: what it expected of the player, and how much that helped it.

import { createBoard } from "../board/board.js";
import { html, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { fleetsIn } from "../rules/observation.js";
import { rulesetOf } from "../rules/rulesets.js";
import { expectation, meanShots } from "./expectation.js";
import { mountForget } from "./forget.js";

const NOTABLE_SHOTS = 3;

/** @type {Record<string, () => string>} */
const HABITS = {
  none: () => gettext("It had found no clear habit."),
  same: () => gettext("It expected a layout that you had used before."),
  last: () => gettext("It expected your last layout, with a ship or two moved."),
  favourites: () => gettext("It expected some ships in places that you had used before."),
  apart: () => gettext("It expected you to keep your ships apart."),
  huddled: () => gettext("It expected your ships to touch."),
  rim: () => gettext("It expected you to keep to the rim."),
  inland: () => gettext("It expected you to keep off the rim."),
  parallel: () => gettext("It expected all your ships to lie the same way."),
  corner: () => gettext("It expected you to crowd a corner."),
  side: () => gettext("It expected your long ships on one side."),
};

/** @param {number} saved shots */
function worth(saved) {
  if (Math.abs(saved) < NOTABLE_SHOTS) return gettext("Its memory made little difference.");
  return saved > 0
    ? ngettext("Its memory saves it %(count)s shot.", "Its memory saves it %(count)s shots.", saved)
    : ngettext(
        "You surprised it: its memory costs it %(count)s shot.",
        "You surprised it: its memory costs it %(count)s shots.",
        -saved,
      );
}

/**
 * @param {HTMLElement} section
 * @param {import("../rules/view.js").View} record as its player sees it
 */
export async function showMemory(section, record) {
  const [ruleset, { fleet }] = [rulesetOf(record), record.seats[0]];
  const memory = fleetsIn(record.seats[1].memory ?? [], ruleset);
  const [title, told, helped] = [gettext("What Expert expected"), html("p"), html("p")];
  const words = html("div", { class: "stack" }, html("h2", {}, title), told);
  section.replaceChildren(words);
  section.hidden = false;
  if (!memory.length) {
    setText(told, gettext("It remembered no fleet of yours, so it met you as a stranger."));
    return mountForget(words);
  }

  const { heat, habit } = expectation(memory, ruleset);
  const seen = ngettext(
    "It remembered %(count)s fleet of yours.",
    "It remembered %(count)s fleets of yours.",
    memory.length,
  );
  setText(told, `${seen} ${HABITS[habit]()}`);
  const board = html("div");
  createBoard(board, { label: title }).draw({ ruleset, heat, fleet });
  const key = gettext("The warmer the square, the more it expected a ship there.");
  section.append(html("figure", {}, board, html("figcaption", { class: "muted small" }, key)));
  if (fleet) words.append(helped);
  mountForget(words);
  if (!fleet) return;

  const remembering = await meanShots(fleet, record.seed ?? "", ruleset, memory);
  const forgetting = await meanShots(fleet, record.seed ?? "", ruleset, []);
  const figures = gettext(
    "Average shots to sink this fleet: %(remembering)s with its memory, and %(forgetting)s without.",
    { remembering, forgetting },
  );
  helped.append(html("strong", {}, worth(forgetting - remembering)), " ", figures);
}
