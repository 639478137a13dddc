// One shot as its shooter faced it: the odds of every square, and nothing they did not know.

import { createBoard } from "../board/board.js";
import { showPercentages } from "../board/percentages.js";
import { html, setText } from "../dom.js";
import { parseSquare } from "../rules/board.js";
import { percent } from "./report.js";

/** @import { Judged } from "./report.js" */

/** @param {Judged} shot */
function comment({ square, chance, best_square, best_chance }) {
  if (square === best_square) return "No square had a better chance.";
  if (chance === 0) return "No ship could have been there.";
  if (best_chance === 1) return `${best_square} was a certain hit.`;
  if (best_chance - chance < 0.02) return "Very nearly the best there was.";
  return `${best_square} was better by ${Math.round(100 * best_chance) - Math.round(100 * chance)} points.`;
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
 * @param {string[]} names
 * @param {(n: number) => void} goTo
 */
export function createShotCard(shots, names, goTo) {
  let current = 1;
  const chart = html("div");
  const board = createBoard(chart, { label: "The odds before this shot" });
  const [count, title, remark] = [html("p", { class: "eyebrow" }), html("h3"), html("p")];
  const [taken, best] = [createMeter("aim"), createMeter("best")];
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
    ["Earlier shot", -1],
    ["Later shot", 1],
  ]).map(([text, by]) => {
    const button = html("button", { type: "button" }, text);
    button.addEventListener("click", () => shots[current + by - 1] && goTo(current + by));
    return { button, by };
  });
  const key = html(
    "p",
    { class: "small muted" },
    "Each figure is the chance, in per cent, that the square hid a ship. " +
      "The sights mark the shot, and the diamond the best square.",
  );
  const controls = html("div", { class: "row" }, ...steps.map(({ button }) => button));
  const words = html("div", { class: "stack" }, controls, readout, key);

  /** @param {number} n before any shot is fired, the first is shown */
  function show(n) {
    current = Math.max(n, 1);
    const shot = shots[current - 1];
    const known = shots.slice(0, current - 1).filter(({ seat }) => seat === shot.seat);
    const signs = { best: parseSquare(shot.best_square), aim: parseSquare(shot.square) };
    board.draw({ shots: known, heat: shot.heat, ...signs });
    showPercentages(board, shot.heat, Object.values(signs));
    const outcome = shot.ship ? `sank the ${shot.ship}` : shot.result === "hit" ? "hit" : "missed";
    setText(count, `Shot ${current} of ${shots.length}`);
    setText(title, `${names[shot.seat]} fired at ${shot.square} and ${outcome}`);
    taken.set(`Chance at ${shot.square}`, shot.chance);
    best.set(`Best chance, at ${shot.best_square}`, shot.best_chance);
    setText(remark, comment(shot));
    for (const { button, by } of steps) {
      button.setAttribute("aria-disabled", `${!shots[current + by - 1]}`);
    }
  }
  return { element: html("div", { class: "review-shot" }, chart, words), show };
}
