// The board, and firing at it by mouse, finger or keyboard, as in a game.

import { shipIcon } from "../board/art.js";
import { createBoard } from "../board/board.js";
import { latinKey, typeSquaresIn } from "../board/typing.js";
import { announce } from "../lib/announce.js";
import { find, html, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { shipList } from "../lib/names.js";
import { outcome } from "../lib/words.js";
import { parseSquare, squareName } from "../rules/board.js";
import { CLASSIC, shipsOf } from "../rules/rulesets.js";

/** @import { Shot } from "../rules/view.js" */
/** @import { State } from "./run.js" */

/** @type {(state: State, onFire: (square: string) => void) => { draw(): void, showOthers(title: string, shots: Shot[] | null): void }} */
export function mountTarget(state, onFire) {
  /** @type {HTMLInputElement} */
  const field = find("#square");
  const board = createBoard(find("#far .board"), { label: gettext("The hidden fleet"), onPick });
  const ships = shipsOf(CLASSIC);
  const icons = ships.map((ship) => html("span", {}, shipIcon(ship, CLASSIC)));
  find(".afloat").append(...icons);
  let byTouch = matchMedia("(pointer: coarse)").matches;
  // The rest of a double click is ignored, but only if its first click fired.
  let justFired = false;
  let refusal = "";
  /** @type {{ title: string, shots: Shot[] } | null} a bot's, in place of the player's own */
  let others = null;

  const playing = () => Boolean(state.day && !state.day.finished);

  /** @param {string} square */
  const whyWasted = (square) =>
    state.day?.shots.some((shot) => shot.square === square)
      ? gettext("You have already fired at %(square)s.", { square })
      : "";

  /** @param {string} text empty to withdraw the last refusal */
  function refuse(text) {
    refusal = text;
    if (text) announce(text);
    draw();
  }

  /** @param {string} square */
  function fire(square) {
    const busy = state.pending ? gettext("Your last shot has not been answered yet.") : "";
    const reason = whyWasted(square) || busy;
    justFired = !reason;
    if (!reason) {
      field.value = "";
      onFire(square);
    }
    refuse(reason);
  }

  /** @type {(index: number, event: MouseEvent | KeyboardEvent) => void} */
  function onPick(index, event) {
    if (!playing()) return;
    const square = squareName(index);
    const aiming = byTouch && event.type === "click" && parseSquare(field.value) !== index;
    if (aiming && !whyWasted(square) && square !== state.pending) {
      field.value = square;
      justFired = false;
      announce(gettext("Aiming at %(square)s. Tap it again to fire.", { square }));
      refuse("");
    } else if (event.detail < 2 || !justFired) {
      fire(square);
    }
  }

  function advice() {
    const [aim, last] = [parseSquare(field.value), state.day?.shots.at(-1)];
    if (byTouch && aim !== null && !whyWasted(squareName(aim))) {
      return gettext("Tap %(square)s again, or press Fire.", { square: squareName(aim) });
    }
    if (last) return `${last.square}, ${outcome(last)}`;
    return byTouch
      ? gettext("Tap a square to aim, and again to fire.")
      : gettext("Click a square, or type its name.");
  }

  let answered = 0;
  function draw() {
    const { day, pending } = state;
    if (answered !== (day?.shots.length ?? 0)) [answered, refusal] = [day?.shots.length ?? 0, ""];
    if (!day?.finished) others = null;
    const shots = others?.shots ?? day?.shots ?? [];
    const aim = playing() ? parseSquare(field.value) : null;
    board.draw({ shots, aim, pending: parseSquare(pending ?? "") });
    const title = gettext("Your shots: %(count)s", { count: shots.length });
    setText(find("#far h2"), others?.title ?? title);
    find("#far").classList.toggle("armed", playing());

    const afloat = ships.filter((ship) => !shots.some((shot) => shot.ship === ship));
    const status = gettext("Afloat: %(ships)s", { ships: shipList(afloat) });
    const label = afloat.length ? status : gettext("No ship is afloat");
    find(".afloat").setAttribute("aria-label", label);
    for (const [n, ship] of ships.entries())
      icons[n].classList.toggle("lost", !afloat.includes(ship));

    find(".side-footer").hidden = Boolean(day?.finished);
    find("#fire button").setAttribute("aria-disabled", `${!playing()}`);
    setText(find("#fire-hint"), refusal || advice());
    find("#fire-hint").classList.toggle("bad", Boolean(refusal));
  }

  find("#far").addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType === "touch";
  });
  // Typing a square's name works at once, with no need to find the field first.
  document.addEventListener("keydown", (event) => {
    const free =
      event.target === document.body && !(event.ctrlKey || event.metaKey || event.altKey);
    if (free && playing() && /^[a-j]$/i.test(latinKey(event))) field.focus();
  });
  typeSquaresIn(field, () => refuse(""));
  find("#fire").addEventListener("submit", (event) => {
    event.preventDefault();
    const square = parseSquare(field.value);
    if (square === null) refuse(gettext("Choose a square from A1 to J10."));
    else if (playing()) fire(squareName(square));
  });

  return {
    draw,
    showOthers(title, shots) {
      others = shots && { title, shots };
      draw();
    },
  };
}
