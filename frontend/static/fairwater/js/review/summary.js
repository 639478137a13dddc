// One side's game: accuracy, luck, every shot at a glance, and how well its fleet was hidden.

import { html } from "../dom.js";
import { capitalised } from "../game/words.js";
import { percent } from "./report.js";

/** @import { Judged, Report, Summary } from "./report.js" */

/** @type {(term: string, figure: string, note?: string) => HTMLElement} */
const fact = (term, figure, note) =>
  html(
    "div",
    {},
    html("dt", {}, term),
    html("dd", { class: "review-figure" }, figure),
    ...(note ? [html("dd", { class: "small muted" }, note)] : []),
  );

/** @type {(title: string, ...content: Element[]) => HTMLElement} */
const part = (title, ...content) =>
  html("div", {}, html("h4", { class: "eyebrow" }, title), ...content);

/** @param {Summary} summary */
function headline({ accuracy, luck, hits, expected_hits }) {
  const size = Math.abs(luck).toFixed(1);
  const sign = size === "0.0" ? "" : luck < 0 ? "−" : "+";
  const tally = `${hits} ${hits === 1 ? "hit" : "hits"}, ${expected_hits.toFixed(1)} expected`;
  return html(
    "dl",
    { class: "review-facts large" },
    fact("Choice accuracy", accuracy === null ? "–" : percent(accuracy), "of the best chances"),
    fact("Luck", sign + size, tally),
  );
}

/**
 * A column for each shot: the best chance, the chance taken in front of it, and a dot for a hit.
 * @param {Judged[]} shots
 * @param {(n: number) => void} visit
 */
function timeline(shots, visit) {
  const label = "Each shot's chance against the best chance, in order";
  const element = html("div", { class: "review-timeline", role: "img", "aria-label": label });
  const columns = shots.map((shot) => {
    const title = `${shot.square}: ${percent(shot.chance)} of a possible ${percent(shot.best_chance)}`;
    const column = html("span", { title, class: shot.result === "miss" ? "" : "struck" });
    column.style.setProperty("--best", `${100 * shot.best_chance}%`);
    column.style.setProperty("--taken", `${100 * shot.chance}%`);
    column.addEventListener("click", () => visit(shot.n));
    return element.appendChild(column);
  });
  const key = html(
    "p",
    { class: "review-key small muted", "aria-hidden": "true" },
    html("span", { class: "taken" }, "Chance taken"),
    html("span", { class: "forgone" }, "Passed up"),
    html("span", { class: "struck" }, "Hit"),
  );
  /** @param {number} n */
  function show(n) {
    for (const [index, { n: own }] of shots.entries()) {
      columns[index].classList.toggle("current", own === n);
    }
  }
  return { element: part("Every shot", element, key), show };
}

/**
 * @param {Judged[]} shots
 * @param {(n: number) => void} visit
 */
function mistakes(shots, visit) {
  if (!shots.length) return html("p", {}, "None: every shot was close to the best.");
  const items = shots.map(({ n, square, chance, best_square, best_chance }) => {
    const choice = `${square} had ${percent(chance)}, ${best_square} had ${percent(best_chance)}`;
    const button = html("button", { type: "button" }, `Shot ${n} `, html("span", {}, choice));
    button.addEventListener("click", () => visit(n));
    return html("li", {}, button);
  });
  return html("ol", { class: "review-mistakes" }, ...items);
}

/** @param {Summary} summary */
const botsNeed = ({ bots_need }) =>
  html(
    "dl",
    { class: "review-facts" },
    ...bots_need.map(({ bot, shots }) => fact(capitalised(bot.split("/")[0]), shots.toFixed(0))),
  );

/**
 * @param {Report} report
 * @param {number} seat
 * @param {string} name
 * @param {(n: number) => void} visit
 */
export function createSummary(report, seat, name, visit) {
  const summary = report.seats[seat];
  const chart = timeline(
    report.shots.filter((shot) => shot.seat === seat),
    visit,
  );
  const costliest = summary.costliest.map((n) => report.shots[n - 1]);
  const element = html(
    "div",
    { class: "review-side" },
    html("h3", {}, name),
    headline(summary),
    chart.element,
    part("Shots that cost most", mistakes(costliest, visit)),
    part("Shots a bot needs to sink this fleet", botsNeed(summary)),
  );
  return { element, show: chart.show };
}
