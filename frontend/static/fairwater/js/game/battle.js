// The two boards, and firing at one of them.

import { find, setText } from "../dom.js";
import { parseSquare, squareName } from "../rules/board.js";
import { announce } from "./announce.js";
import { createWaters } from "./waters.js";
import { phaseOf } from "./words.js";

/** @import { Scene } from "../board/board.js" */
/** @import { View } from "../rules/view.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @returns {(view: View, overlays: Scene[]) => void} takes an overlay for each seat's shots
 */
export function mountBattle(session) {
  const { state } = session;
  /** @type {HTMLInputElement} */
  const sights = find("#square");
  const drawFar = createWaters(find("#far"), pick);
  const drawNear = createWaters(find("#near"));
  let shown = state.view;
  /** @type {Scene[]} */
  let overlays = [];
  let byTouch = false;
  // The rest of a double click is ignored, but only if its first click fired.
  let justFired = false;

  const armed = () => shown.status === "playing" && shown.you !== null;
  const mayFire = () =>
    armed() &&
    shown.turn === shown.you &&
    shown.shots.length === state.view.shots.length &&
    !state.outbox.shot;

  /** @param {number} square */
  const spent = (square) =>
    state.view.shots.some((shot) => shot.seat === shown.you && shot.square === squareName(square));

  /** @param {string} text */
  function hint(text) {
    setText(find("#fire-hint"), text);
    if (text) announce(text);
    draw();
  }

  /** @param {number} square */
  function fire(square) {
    justFired = false;
    if (spent(square)) return hint(`You have already fired at ${squareName(square)}.`);
    if (state.outbox.shot) return hint("Your last shot is still on its way.");
    if (!mayFire()) return hint("It is not your turn yet.");
    sights.value = "";
    justFired = true;
    session.fire(squareName(square));
    hint("");
  }

  /** @type {(square: number, event: MouseEvent | KeyboardEvent) => void} */
  function pick(square, event) {
    if (!armed()) return;
    // A finger hides the square it lands on, so its first tap only aims.
    const aiming = byTouch && event.type === "click" && parseSquare(sights.value) !== square;
    if (aiming && !spent(square)) {
      sights.value = squareName(square);
      justFired = false;
      announce(`Aiming at ${sights.value}.`);
      hint("");
    } else if (event.detail < 2 || !justFired) {
      fire(square);
    }
  }

  function draw() {
    const you = shown.you ?? 0;
    const aim = armed() ? parseSquare(state.outbox.shot?.square ?? sights.value) : null;
    drawFar(shown, 1 - you, { aim, ...overlays[you] });
    drawNear(shown, you, { ...overlays[1 - you] });
    find("#fire").hidden = !armed();
    find("#fire button").setAttribute("aria-disabled", `${!mayFire()}`);
    find("#far").classList.toggle("armed", mayFire());
  }

  find("#far").addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType === "touch";
  });
  sights.addEventListener("input", () => hint(""));
  find("#fire").addEventListener("submit", (event) => {
    event.preventDefault();
    const square = parseSquare(sights.value);
    if (square !== null) fire(square);
    else if (mayFire()) hint("Choose a square from A1 to J10.");
  });

  return (view, heat) => {
    if (view.turn !== shown.turn) setText(find("#fire-hint"), "");
    [shown, overlays] = [view, heat];
    const phase = phaseOf(view);
    const empty = phase === "finished" && !view.seats.some((seat) => seat.fleet);
    find("#battle").hidden = phase === "waiting" || phase === "placing" || empty;
    draw();
  };
}
