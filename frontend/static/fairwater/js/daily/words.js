// What the daily page says about a date and a score.

import { localDate, progressText } from "../lib/daily.js";
import { gettext, locale, ngettext } from "../lib/i18n.js";

/** @import { Day } from "./run.js" */

const MARKS = { miss: "🟦", hit: "💥", sunk: "🚢" };
const MARKS_A_LINE = 12; // fits a chat bubble, and cannot be taken for the board

/** @type {(date: string, style?: Intl.DateTimeFormatOptions) => string} */
export const dateText = (date, style = { dateStyle: "long" }) =>
  new Date(date).toLocaleDateString(locale(), { ...style, timeZone: "UTC" });

/** @param {Day} day */
const expertsScore = ({ par }) =>
  Object.entries(par ?? {}).find(([bot]) => bot.startsWith("expert/"))?.[1] ?? 0;

/** @param {Day} day */
export function againstExpert(day) {
  const [own, par] = [day.shots.length, expertsScore(day)];
  if (own < par) return gettext("You beat Expert, which needed %(par)s.", { par });
  return own === par
    ? gettext("You tied with Expert.")
    : gettext("Expert needed %(par)s.", { par });
}

/** @type {(site: string, date: string, day: Day) => string} */
export function shareText(site, date, day) {
  const marks = day.shots.map(({ result }) => MARKS[result]);
  const lines = [];
  while (marks.length) lines.push(marks.splice(0, MARKS_A_LINE).join(""));
  const score = progressText({ shots: day.shots.length, finished: true });
  return [
    `${site} · ${gettext("The daily fleet")} · ${dateText(date)}`,
    `${score} · ${gettext("Expert: %(par)s", { par: expertsScore(day) })}`,
    ...lines,
  ].join("\n");
}

/**
 * How many other people needed each number of shots.
 * @param {Day} day
 */
export const othersScores = ({ scores, shots, in_scores }) =>
  Object.entries(scores ?? {}).map(([score, people]) => ({
    score: Number(score),
    people: people - Number(in_scores && Number(score) === shots.length),
  }));

/** @param {Day} day */
export function standingText(day) {
  const [own, others] = [day.shots.length, othersScores(day)];
  /** @param {(score: number) => boolean} holds */
  const count = (holds) =>
    others.reduce((sum, { score, people }) => sum + (holds(score) ? people : 0), 0);
  const [all, beaten, tied] = [count(() => true), count((s) => s > own), count((s) => s === own)];
  if (!all) {
    return day.date >= localDate()
      ? gettext("Nobody else has finished so far.")
      : gettext("Nobody else finished on the day.");
  }
  const rank = ngettext(
    "You beat %(beaten)s of %(count)s other player.",
    "You beat %(beaten)s of %(count)s other players.",
    all,
    { beaten },
  );
  const ties = ngettext("%(count)s has the same score.", "%(count)s have the same score.", tied);
  return tied ? `${rank} ${ties}` : rank;
}
