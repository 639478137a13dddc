// The buttons beside the placement board: one for each kind of ship, so that ten fit a phone.

import { shipIcon } from "../../board/art.js";
import { find, html, setText, svg } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { capitalised, kindName, shipsByKind } from "../../lib/names.js";
import { positionText } from "./words.js";

/** @import { Ruleset } from "../../rules/rulesets.js" */
/** @import { Fleet, Ship } from "../../rules/view.js" */
/** @import { Direction } from "./arrange.js" */

const directionArrow = () =>
  svg(
    "svg",
    { class: "icon direction", viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: "M2 8h12M10 4l4 4-4 4" }),
  );

/** @type {(ships: Ship[], draft: Partial<Fleet>, ruleset: Ruleset) => string} */
function detail(ships, draft, ruleset) {
  const [length, position] = [ruleset.ships[ships[0]], draft[ships[0]]];
  if (ships.length > 1) {
    const placed = ships.filter((ship) => draft[ship]).length;
    return gettext("%(placed)s of %(total)s", { placed, total: ships.length });
  }
  if (position) return positionText(position, length);
  return ngettext("%(count)s square", "%(count)s squares", length);
}

/**
 * @param {HTMLElement} element
 * @param {Ruleset} ruleset
 */
export function createShipPicker(element, ruleset) {
  const kinds = shipsByKind(ruleset).map((ships) => {
    const button = html(
      "button",
      { type: "button", class: ships.length > 1 ? "ship-button several" : "ship-button" },
      html("span", { class: "picture" }, shipIcon(ships[0], ruleset), directionArrow()),
      html("span", {}, capitalised(kindName(ships[0]))),
      " ",
      html("small"),
    );
    return { ships, button: element.appendChild(button) };
  });

  return {
    /**
     * The ship that a press picks up: one with no place yet, else each of its kind in turn.
     * @type {(target: EventTarget | null, draft: Partial<Fleet>, held: Ship | null) => Ship | undefined}
     */
    shipFor(target, draft, held) {
      const { ships = [] } =
        kinds.find(({ button }) => button.contains(/** @type {Node} */ (target))) ?? {};
      return ships.find((ship) => !draft[ship]) ?? ships[ships.indexOf(held ?? "") + 1] ?? ships[0];
    },

    /** @type {(draft: Partial<Fleet>, held: Ship | null, next: Ship | undefined, direction: Direction) => void} */
    draw(draft, held, next, direction) {
      for (const { ships, button } of kinds) {
        const active = ships.includes(held ?? next ?? "");
        button.setAttribute("aria-pressed", `${active && Boolean(held)}`);
        button.classList.toggle("next", active && !held);
        button.classList.toggle(
          "placed",
          ships.every((ship) => draft[ship]),
        );
        button.dataset.direction = active && ruleset.ships[ships[0]] > 1 ? direction : "";
        setText(find("small", button), detail(ships, draft, ruleset));
      }
    },
  };
}
