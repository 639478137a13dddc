// One shot as its shooter faced it: the odds of every square, and nothing they did not know.

import { createBoard } from "../board/board.js";
import { kindName } from "../board/names.js";
import { showPercentages } from "../board/percentages.js";
import { html, setText } from "../dom.js";
import { who } from "../game/words.js";
import { gettext, ngettext } from "../i18n.js";
import { parseSquare } from "../rules/board.js";
import { rulesetOf } from "../rules/rulesets.js";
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

/**
 * @param {Judged[]} shots
 * @param {View} record
 * @param {(n: number) => void} goTo
 */
export function createShotCard(shots, record, goTo) {
  let current = 1;
  const chart = html("div");
  const board = createBoard(chart, { label: gettext("The odds before this shot") });
  const [count, title, remark] = [html("p", { class: "eyebrow" }), html("h3"), html("p")];
  const [taken, best] = [createMeter("aim"), createMeter("best")];
  const estimated = html(
    "p",
    { class: "small muted" },
    gettext("These odds are estimated from a sample of the possible fleets, to about one point."),
  );
  const readout = html(
    "div",
    { "aria-live": "polite", "aria-atomic": "true" },
    count,
    title,
    taken.element,
    best.element,
    remark,
  );
  const steps = /** @type {const} */ ([
    [gettext("Earlier shot"), -1],
    [gettext("Later shot"), 1],
  ]).map(([text, by]) => {
    const button = html("button", { type: "button" }, text);
    button.addEventListener("click", () => shots[current + by - 1] && goTo(current + by));
    return { button, by };
  });
  const key = html(
    "p",
    { class: "small muted" },
    gettext(
      "Each figure is the chance, in per cent, that the square hid a ship. The sights mark the shot, and the diamond the best square.",
    ),
  );
  const controls = html("div", { class: "row" }, ...steps.map(({ button }) => button));
  const words = html("div", { class: "stack" }, controls, readout, estimated, key);

  /** @param {number} n before any shot is fired, the first is shown */
  function show(n) {
    current = Math.max(n, 1);
    const shot = shots[current - 1];
    const known = shots.slice(0, current - 1).filter(({ seat }) => seat === shot.seat);
    const hasOdds = shot.odds !== "none";
    const signs = {
      best: hasOdds ? parseSquare(shot.best_square) : null,
      aim: parseSquare(shot.square),
    };
    board.draw({
      ruleset: rulesetOf(record),
      shots: known,
      heat: hasOdds ? shot.heat : null,
      ...signs,
    });
    showPercentages(board, shot.heat, Object.values(signs));
    setText(count, gettext("Shot %(n)s of %(total)s", { n: current, total: shots.length }));
    setText(title, headline(shot, record));
    taken.set(gettext("Chance at %(square)s", { square: shot.square }), shot.chance);
    best.set(gettext("Best chance, at %(square)s", { square: shot.best_square }), shot.best_chance);
    for (const part of [taken.element, best.element, key]) part.hidden = !hasOdds;
    estimated.hidden = shot.odds !== "sampled";
    setText(remark, comment(shot));
    for (const { button, by } of steps) {
      button.setAttribute("aria-disabled", `${!shots[current + by - 1]}`);
    }
  }
  return { element: html("div", { class: "review-shot" }, chart, words), show };
}
