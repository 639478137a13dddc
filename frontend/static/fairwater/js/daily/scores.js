// A finished run beside the bots' and other people's.

import { find, html, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { seatName } from "../lib/words.js";
import { othersScores, standingText } from "./words.js";

/** @import { Day } from "./run.js" */

const [LOWEST, WIDTH, BARS] = [16, 5, 17]; // 16 to 20 shots, and so on up to 100

/**
 * The fewest shots first. Choosing a row shows those shots on the board.
 * @type {(day: Day, onChoose: (bot: string | null, name: string) => void) => void}
 */
export function drawBots({ par, shots }, onChoose) {
  /** @type {[string | null, number][]} */
  const scores = [[null, shots.length], ...Object.entries(par ?? {})];
  const rows = scores
    .sort((one, other) => one[1] - other[1])
    .map(([bot, score]) => {
      const name = bot ? seatName({ bot, player: null }) : gettext("You");
      const radio = html("input", { type: "radio", name: "shooter" });
      radio.checked = !bot;
      radio.addEventListener("change", () => onChoose(bot, name));
      const bar = html("span", { class: bot ? "bar" : "bar own" });
      bar.style.width = `${score}%`;
      return html(
        "label",
        { class: bot ? "" : "yours" },
        radio,
        html("span", {}, name),
        bar,
        html("b", {}, `${score}`),
      );
    });
  find("#shooters").replaceChildren(...rows);
}

/** @param {Day} day */
export function drawStanding(day) {
  setText(find("#standing"), standingText(day));
  /** @param {number} score */
  const barOf = (score) => Math.floor((score - LOWEST) / WIDTH);
  const counts = Array.from({ length: BARS }, () => 0);
  for (const { score, people } of othersScores(day)) counts[barOf(score)] += people;
  find("#spread").hidden = !counts.some(Boolean);
  const own = barOf(day.shots.length);
  counts[own] += 1;
  const bars = counts.map((count, n) => {
    const top = LOWEST + WIDTH * (n + 1) - 1;
    const bar = html("span", { class: n === own ? "own" : "", "data-top": top % 20 ? "" : top });
    bar.style.height = `${(100 * count) / Math.max(...counts)}%`;
    return bar;
  });
  find("#spread").replaceChildren(...bars);
}
