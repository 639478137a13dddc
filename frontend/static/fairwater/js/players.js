// The players' pages work without this. It adds local times and the habit maps.

import { createBoard } from "./board/board.js";
import { showPercentages } from "./board/percentages.js";
import { find } from "./lib/dom.js";
import { gettext, locale } from "./lib/i18n.js";

const localTime = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });
const localDay = new Intl.DateTimeFormat(locale(), { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) {
  time.textContent = ("day" in time.dataset ? localDay : localTime).format(new Date(time.dateTime));
}

/** @type {(habit: string, share: number) => string} */
function describe(habit, share) {
  const percent = Math.round(100 * share);
  return habit === "ships"
    ? gettext("a ship in %(percent)s%% of your games", { percent })
    : gettext("your first shot in %(percent)s%% of your games", { percent });
}

/** @type {Record<string, Record<string, number[]>>} */
const shares = JSON.parse(document.querySelector("#habit-shares")?.textContent ?? "{}");
for (const [ruleset, habits] of Object.entries(shares)) {
  for (const [habit, heat] of Object.entries(habits)) {
    const label = find(`#${habit}-${ruleset}`).textContent ?? "";
    const board = createBoard(find(`[data-ruleset="${ruleset}"][data-habit="${habit}"]`), {
      label,
    });
    board.draw({ heat, heatLabel: (_square, share) => describe(habit, share) });
    showPercentages(board, heat);
  }
}
