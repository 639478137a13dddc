// The two boards, and firing at one of them.

import { typeSquaresIn } from "../../board/typing.js";
import { announce } from "../../lib/announce.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { kindName } from "../../lib/names.js";
import { parseSquare, SQUARES, squareName } from "../../rules/board.js";
import { observe, ruledOut } from "../../rules/observation.js";
import { hasSunkAll, isOwnPace, runOf } from "../../rules/own-pace.js";
import { firesAgain, hasLost, phaseOf } from "../../rules/phase.js";
import { rulesetOf } from "../../rules/rulesets.js";
import { createSide } from "./side.js";

/** @import { Scene } from "../../board/board.js" */
/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

/**
 * Why a shot at a square would be wasted, or "" if it would not.
 * @type {(view: View, square: number) => string}
 */
function whyWasted(view, square) {
  const named = { square: squareName(square) };
  const shots = runOf(view, view.you ?? 0);
  if (shots.some((shot) => shot.square === named.square)) {
    return gettext("You have already fired at %(square)s.", named);
  }
  const empty = ruledOut(observe(shots, rulesetOf(view)));
  // False answers can leave no other square, and the player must still be able to move.
  return empty.has(square) && shots.length + empty.size < SQUARES.length
    ? gettext("%(square)s is empty: it touches a sunk ship.", named)
    : "";
}

/**
 * @param {Session} session
 * @returns {(view: View, overlays: Scene[]) => void} takes an overlay for each seat's shots
 */
export function mountBattle(session) {
  const { state } = session;
  /** @type {HTMLInputElement} */
  const field = find("#square");
  const drawFar = createSide(find("#far"), rulesetOf(state.view), pick);
  const drawNear = createSide(find("#near"), rulesetOf(state.view));
  let shown = state.view;
  /** @type {Scene[]} */
  let overlays = [];
  let byTouch = matchMedia("(pointer: coarse)").matches;
  // The rest of a double click is ignored, but only if its first click fired.
  let justFired = false;
  let refusal = "";
  let wasStale = false;

  const playing = () => shown.status === "playing" && shown.you !== null;
  const isCaughtUp = () => shown.shots.length === state.view.shots.length;
  const mayFire = () =>
    session.mayFire() && shown.turn === shown.you && (isOwnPace(shown) || isCaughtUp());

  function whyNotNow() {
    if (mayFire()) return "";
    if (state.stale) return gettext("Catching up…");
    if (session.pendingShot()) return gettext("Your last shot has not been answered yet.");
    const isDone = isOwnPace(shown) || shown.awaiting?.what === "reveal";
    if (isDone) return gettext("There are no more shots to fire.");
    return gettext("It is not your turn yet.");
  }

  /** A finger hides the square it lands on, so its first tap only aims. That needs saying. */
  function touchAdvice() {
    if (!byTouch || !mayFire()) return "";
    const square = parseSquare(field.value);
    if (square !== null && !whyWasted(shown, square)) {
      return gettext("Tap %(square)s again, or press Fire.", { square: squareName(square) });
    }
    const hasFired = shown.shots.some(({ seat }) => seat === shown.you);
    return hasFired ? "" : gettext("Tap a square to aim, and again to fire.");
  }

  function fireAgainAdvice() {
    const last = shown.shots.at(-1);
    if (!(last && mayFire() && firesAgain(shown))) return "";
    return last.ship
      ? gettext("You sank the %(ship)s. Fire again.", { ship: kindName(last.ship) })
      : gettext("A hit at %(square)s. Fire again.", { square: last.square });
  }

  /** @param {string} text empty to withdraw the last refusal */
  function refuse(text) {
    refusal = text;
    if (text) announce(text);
    draw();
  }

  /** @param {number} square */
  function fire(square) {
    const reason = whyWasted(state.view, square) || whyNotNow();
    justFired = !reason;
    if (!reason) {
      field.value = "";
      session.fire(squareName(square));
    }
    refuse(reason);
  }

  /** @type {(square: number, event: MouseEvent | KeyboardEvent) => void} */
  function pick(square, event) {
    if (!playing()) return;
    const aiming = byTouch && event.type === "click" && parseSquare(field.value) !== square;
    if (aiming && !whyWasted(state.view, square)) {
      field.value = squareName(square);
      justFired = false;
      announce(gettext("Aiming at %(square)s. Tap it again to fire.", { square: field.value }));
      refuse("");
    } else if (event.detail < 2 || !justFired) {
      fire(square);
    }
  }

  function draw() {
    const you = shown.you ?? 0;
    const pending = parseSquare(session.pendingShot() ?? "");
    const queued = session.pendingRun().flatMap((square) => parseSquare(square) ?? []);
    const own = playing() ? { aim: parseSquare(field.value), pending, queued } : {};
    drawFar(shown, 1 - you, { ...own, ...overlays[you] });
    drawNear(shown, you, { ...overlays[1 - you] });
    find("#fire").hidden =
      !playing() || hasLost(shown) || (isOwnPace(shown) && hasSunkAll(shown, you));
    find("#fire button").setAttribute("aria-disabled", `${!mayFire()}`);
    find("#far").classList.toggle("armed", mayFire());
    setText(find("#fire-hint"), refusal || touchAdvice() || fireAgainAdvice());
    find("#fire-hint").classList.toggle("bad", Boolean(refusal));
  }

  find("#far").addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType === "touch";
  });
  typeSquaresIn(field, () => refuse(""));
  find("#fire").addEventListener("submit", (event) => {
    event.preventDefault();
    const square = parseSquare(field.value);
    if (square !== null) fire(square);
    else if (mayFire()) refuse(gettext("Choose a square from A1 to J10."));
  });

  return (view, newOverlays) => {
    const movedOn = view.turn !== shown.turn || view.shots.length !== shown.shots.length;
    if (movedOn || wasStale !== state.stale) refusal = "";
    wasStale = state.stale;
    [shown, overlays] = [view, newOverlays];
    const phase = phaseOf(view);
    const nothingToShow = !view.seats.some((seat) => seat.fleet) && !state.view.shots.length;
    find("#battle").hidden =
      phase === "waiting" || phase === "placing" || (phase === "finished" && nothingToShow);
    draw();
  };
}
