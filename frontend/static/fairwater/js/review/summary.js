// One side's game: accuracy, luck, every shot at a glance, and how well its fleet was hidden.

import { html } from "../lib/dom.js";
import { gettext, locale, ngettext, pgettext } from "../lib/i18n.js";
import { percent } from "./report.js";

/** @import { Judged, Report, Shooting, Summary } from "./report.js" */

/** @type {Record<string, string>} */
const LEVELS = {
  easy: pgettext("bot level", "Easy"),
  medium: pgettext("bot level", "Medium"),
  hard: pgettext("bot level", "Hard"),
  expert: pgettext("bot level", "Expert"),
};

/** @param {number} number */
const oneDecimal = (number) =>
  number.toLocaleString(locale(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });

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
  html("div", {}, html("h3", { class: "eyebrow" }, title), ...content);

/** @param {Shooting} shooting */
export function luckAndSkill({ accuracy, luck, expected_hits }) {
  const sign = Math.abs(luck) < 0.05 ? "" : luck < 0 ? "−" : "+";
  const tally = ngettext(
    "%(count)s hit, %(expected)s expected",
    "%(count)s hits, %(expected)s expected",
    Math.round(expected_hits + luck), // leaves out the hits that had no odds
    { expected: oneDecimal(expected_hits) },
  );
  return html(
    "dl",
    { class: "review-facts large" },
    fact(
      gettext("Choice accuracy"),
      accuracy === null ? "–" : percent(accuracy),
      gettext("of the best chances"),
    ),
    fact(gettext("Luck"), sign + oneDecimal(Math.abs(luck)), tally),
  );
}

/**
 * A column for each shot: the best chance, the chance taken in front of it, and a dot for a hit.
 * @param {Judged[]} shots
 * @param {(n: number) => void} visit
 */
function timeline(shots, visit) {
  const label = gettext("Each shot's chance against the best chance, in order");
  const element = html("div", { class: "review-timeline", role: "img", "aria-label": label });
  const columns = shots.map((shot) => {
    const title =
      shot.odds === "none"
        ? gettext("%(square)s: no odds", { square: shot.square })
        : gettext("%(square)s: %(chance)s of a possible %(best)s", {
            square: shot.square,
            chance: percent(shot.chance),
            best: percent(shot.best_chance),
          });
    const column = html("span", { title, class: shot.result === "miss" ? "" : "hit-shot" });
    column.style.setProperty("--best", `${100 * shot.best_chance}%`);
    column.style.setProperty("--taken", `${100 * shot.chance}%`);
    column.addEventListener("click", () => visit(shot.n));
    return element.appendChild(column);
  });
  const key = html(
    "p",
    { class: "review-key small muted", "aria-hidden": "true" },
    html("span", { class: "taken" }, gettext("Chance taken")),
    html("span", { class: "passed-up" }, gettext("Passed up")),
    html("span", { class: "hit-shot" }, gettext("Hit")),
  );
  /** @param {number} n */
  function show(n) {
    for (const [index, { n: own }] of shots.entries()) {
      columns[index].classList.toggle("current", own === n);
    }
  }
  return { element: part(gettext("Every shot"), element, key), show };
}

/**
 * @param {Judged[]} shots
 * @param {Judged[]} own all that their shooter fired, by which they are numbered
 * @param {(n: number) => void} visit
 */
function mistakes(shots, own, visit) {
  if (!shots.length) return html("p", {}, gettext("None: no shot fell far short of the best."));
  const items = shots.map(({ n, square, chance, best_square, best_chance }) => {
    const choice = gettext("%(square)s had %(chance)s, %(best_square)s had %(best)s", {
      square,
      chance: percent(chance),
      best_square,
      best: percent(best_chance),
    });
    const label = gettext("Shot %(n)s", { n: own.findIndex((shot) => shot.n === n) + 1 });
    const button = html("button", { type: "button" }, label, " ", html("span", {}, choice));
    button.addEventListener("click", () => visit(n));
    return html("li", {}, button);
  });
  return html("ol", { class: "review-mistakes" }, ...items);
}

/** @param {Summary} summary */
const botsNeed = ({ bots_need }) =>
  !bots_need.length
    ? html("p", {}, gettext("This fleet was never revealed."))
    : html(
        "dl",
        { class: "review-facts" },
        ...bots_need.map(({ bot, shots }) =>
          fact(LEVELS[bot.split("/")[0]] ?? bot, shots.toFixed(0)),
        ),
      );

/**
 * @param {Report} report
 * @param {number} seat
 * @param {(n: number) => void} visit
 */
export function createSummary(report, seat, visit) {
  const summary = report.seats[seat];
  const own = report.shots.filter((shot) => shot.seat === seat);
  const chart = timeline(own, visit);
  const costliest = summary.costliest.map((n) => report.shots[n - 1]);
  const shooting = [
    luckAndSkill(summary),
    chart.element,
    part(gettext("Shots that cost most"), mistakes(costliest, own, visit)),
  ];
  const element = html(
    "div",
    { class: "review-side" },
    ...(own.length ? shooting : [html("p", {}, gettext("This side fired no shot."))]),
    part(gettext("Shots a bot needs to sink this fleet"), botsNeed(summary)),
  );
  return { element, show: chart.show };
}
