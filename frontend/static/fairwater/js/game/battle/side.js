// One side's board, with its name, its ships still afloat and the last shot that fell on it.

import { shipIcon } from "../../board/art.js";
import { createBoard } from "../../board/board.js";
import { find, html, plain, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { nameList, shipName } from "../../lib/names.js";
import { named, outcome, who } from "../../lib/words.js";
import { parseSquare } from "../../rules/board.js";
import { shipsOf } from "../../rules/rulesets.js";
import { tally } from "./tally.js";

/** @import { Scene } from "../../board/board.js" */
/** @import { Ruleset } from "../../rules/rulesets.js" */
/** @import { View } from "../../rules/view.js" */

/** @type {(view: View, seat: number) => string} */
function lastShotLabel(view, seat) {
  if (view.you === null) return gettext("Last shot by %(name)s", named(view, 1 - seat));
  return seat === view.you ? gettext("Their last shot") : gettext("Your last shot");
}

/**
 * @param {HTMLElement} section
 * @param {Ruleset} ruleset
 * @param {(square: number, event: MouseEvent | KeyboardEvent) => void} [onPick]
 */
export function createSide(section, ruleset, onPick) {
  const board = createBoard(find(".board", section), { label: "", onPick });
  const ships = shipsOf(ruleset);
  const icons = ships.map((ship) => html("span", {}, shipIcon(ship, ruleset)));
  const fleetStatus = find(".afloat", section);
  fleetStatus.append(...icons);

  /**
   * @param {View} view
   * @param {number} seat whose ships lie here
   * @param {Scene} extras
   */
  function draw(view, seat, extras) {
    const { shots, sunk, streak } = tally(view.shots, 1 - seat);
    const [own, name] = [seat === view.you, who(view, seat)];
    const fleet = own || view.status === "finished" ? view.seats[seat].fleet : null;
    // A replay may have stepped back to before the shot that was never answered.
    const unanswered = view.unanswered?.n === view.shots.length + 1 ? view.unanswered : null;
    const pending = unanswered?.seat === 1 - seat ? parseSquare(unanswered.square) : null;
    board.draw({ ruleset, fleet, shots, pending, ...extras });
    const label = own ? gettext("Your board") : gettext("%(name)s’s board", { name });
    board.grid.setAttribute("aria-label", plain(label));
    setText(find("h2", section), own ? label : name);
    // While something is awaited, `turn` is the seat that must answer or reveal.
    const shooter = view.awaiting ? unanswered?.seat : view.turn;
    section.classList.toggle("under-fire", shooter === 1 - seat);

    const afloat = ships.filter((ship) => !sunk.includes(ship)).map(shipName);
    const status = gettext("Afloat: %(ships)s", { ships: nameList(afloat) });
    fleetStatus.setAttribute("aria-label", afloat.length ? status : gettext("No ship is afloat"));
    for (const [index, ship] of ships.entries()) {
      icons[index].classList.toggle("lost", sunk.includes(ship));
    }
    const last = shots.at(-1);
    setText(find("dt", section), lastShotLabel(view, seat));
    setText(
      find(".last-shot", section),
      last ? `${last.square}, ${outcome(last)}` : gettext("None yet"),
    );
    setText(find(".streak", section), `${streak}`);
  }

  return draw;
}
