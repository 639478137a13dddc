// One shot as its shooter faced it, on the board they fired at: the odds of every square, and
// nothing they did not know.

import { showPercentages } from "../board/percentages.js";
import { find, html, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { kindName } from "../lib/names.js";
import { who } from "../lib/words.js";
import { parseSquare } from "../rules/board.js";
import { percent } from "./report.js";

/** @import { View } from "../rules/view.js" */
/** @import { Judged } from "./report.js" */

/** @param {Judged} shot */
function comment({ odds, square, chance, best_square, best_chance }) {
  if (odds === "none") {
    return gettext(
      "No fleet was found that fits the answers before this shot, so it has no odds and does not count towards accuracy or luck.",
    );
  }
  if (square === best_square && odds !== "sampled")
    return gettext("No square had a better chance.");
  if (chance === 0) return gettext("No ship could have been there.");
  if (chance === 1) return gettext("No square had a better chance.");
  if (best_chance === 1) return gettext("%(square)s was a certain hit.", { square: best_square });
  if (best_chance - chance < 0.02) {
    return odds === "sampled"
      ? gettext("The best there was, or very nearly.")
      : gettext("Very nearly the best there was.");
  }
  return ngettext(
    "%(square)s was better by %(count)s point.",
    "%(square)s was better by %(count)s points.",
    Math.round(100 * best_chance) - Math.round(100 * chance),
    { square: best_square },
  );
}

/** @type {(shot: Judged, record: View) => string} */
function headline({ seat, square, result, ship }, record) {
  const words = { name: who(record, seat), square, ship: ship ? kindName(ship) : "" };
  if (seat === record.you) {
    if (ship) return gettext("You fired at %(square)s and sank the %(ship)s", words);
    if (result === "hit") return gettext("You fired at %(square)s and hit", words);
    return gettext("You fired at %(square)s and missed", words);
  }
  if (ship) return gettext("%(name)s fired at %(square)s and sank the %(ship)s", words);
  if (result === "hit") return gettext("%(name)s fired at %(square)s and hit", words);
  return gettext("%(name)s fired at %(square)s and missed", words);
}

/** @param {"aim" | "best"} sign */
function createMeter(sign) {
  const [label, figure, fill] = [html("span"), html("strong"), html("span")];
  const bar = html("span", { class: "review-bar" }, fill);
  /** @type {(text: string, chance: number) => void} */
  function set(text, chance) {
    setText(label, text);
    setText(figure, percent(chance));
    fill.style.width = `${100 * chance}%`;
  }
  return {
    element: html("p", { class: `review-meter for-${sign}` }, label, " ", figure, bar),
    set,
  };
}

/** @type {(record: View, seat: number) => HTMLElement} */
const sideFiredAt = ({ you }, seat) => find(seat === (you ?? 0) ? "#far" : "#near");

/** @type {(shot: Judged, own: Judged[], record: View) => string} */
function numbering(shot, own, record) {
  const words = { n: own.indexOf(shot) + 1, total: own.length, name: who(record, shot.seat) };
  return shot.seat === record.you
    ? gettext("Your shot %(n)s of %(total)s", words)
    : gettext("%(name)s: shot %(n)s of %(total)s", words);
}

/**
 * The card goes in the replay bar, between the boards.
 * @param {Judged[]} shots
 * @param {View} record
 * @param {import("./panel.js").Replay} replay
 */
export function createShotCard(shots, record, replay) {
  let shot = shots[0];
  const own = () => shots.filter(({ seat }) => seat === shot.seat);
  /** @type {(by: number) => Judged | undefined} */
  const neighbour = (by) => own()[own().indexOf(shot) + by];

  const [count, title, remark] = [html("p", { class: "eyebrow" }), html("h3"), html("p")];
  const [taken, best] = [createMeter("aim"), createMeter("best")];
  const readout = html(
    "div",
    { "aria-live": "polite", "aria-atomic": "true" },
    html("div", {}, count, title, remark),
    html("div", {}, taken.element, best.element),
  );
  const steps = /** @type {const} */ ([
    [gettext("Earlier shot"), -1],
    [gettext("Later shot"), 1],
  ]).map(([text, by]) => {
    const button = html("button", { type: "button" }, text);
    button.addEventListener("click", () => replay.showShot((neighbour(by) ?? shot).n));
    return { button, by };
  });
  const estimated = html(
    "p",
    { class: "small muted" },
    gettext("These odds are estimated from a sample of the possible fleets, to about one point."),
  );
  const key = html(
    "p",
    { class: "small muted" },
    gettext(
      "Each figure is the chance, in per cent, that the square hid a ship. The sights mark the shot, and the diamond the best square.",
    ),
  );
  const controls = html("div", { class: "row" }, ...steps.map(({ button }) => button));
  const element = html("div", { class: "review-shot" }, controls, readout, estimated, key);
  find("#replay").append(element);

  /** @param {Judged | undefined} shown */
  function drawBoards(shown) {
    const scenes = [0, 1].map((seat) => {
      const side = sideFiredAt(record, seat);
      const cells = [...side.querySelectorAll("[data-square]")];
      const here = shown?.seat === seat ? shown : null;
      const odds = here?.odds === "none" ? null : here;
      const [aim, best] = [here?.square, odds?.best_square].map((name) => parseSquare(name ?? ""));
      const heat = odds?.heat ?? cells.map(() => 0);
      showPercentages({ cells: /** @type {HTMLElement[]} */ (cells) }, heat, [aim, best]);
      side.classList.toggle("reviewed", Boolean(here));
      if (!here) return {};
      return { fleet: null, shots: own().filter(({ n }) => n < here.n), heat, aim, best };
    });
    replay.overlay(scenes);
  }

  /** @param {number} n 0 for no shot */
  function show(n) {
    shot = shots[n - 1] ?? shot;
    element.hidden = !n;
    drawBoards(shots[n - 1]);
    setText(count, numbering(shot, own(), record));
    setText(title, headline(shot, record));
    taken.set(gettext("Chance at %(square)s", { square: shot.square }), shot.chance);
    best.set(gettext("Best chance, at %(square)s", { square: shot.best_square }), shot.best_chance);
    for (const part of [taken.element, best.element, key]) part.hidden = shot.odds === "none";
    estimated.hidden = shot.odds !== "sampled";
    setText(remark, comment(shot));
    for (const { button, by } of steps) button.setAttribute("aria-disabled", `${!neighbour(by)}`);
  }

  function reveal() {
    find("#scrubber").focus({ preventScroll: true });
    sideFiredAt(record, shot.seat).scrollIntoView();
  }

  element.hidden = true;
  return { show, reveal };
}
