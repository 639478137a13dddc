// The players' pages work without this. It adds local times, the heat maps and a copy button.

import { createBoard } from "./board/board.js";
import { showPercentages } from "./board/percentages.js";
import { find } from "./dom.js";
import { copyOnClick } from "./game/copy.js";

const localTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) {
  time.textContent = localTime.format(new Date(time.dateTime));
}

if (document.querySelector("#new-token")) copyOnClick(find("#copy-token"), find("#new-token"));

if (document.querySelector("#player")) {
  /** @type {{ habits: Record<string, number[]>, statistics: { games: number } }} */
  const { habits, statistics } = JSON.parse(find("#player").textContent ?? "");
  for (const [name, counts] of Object.entries(habits)) {
    const element = find(`[data-habit="${name}"]`);
    const board = createBoard(element, { label: element.dataset.label ?? "" });
    const heat = counts.map((count) => count / statistics.games);
    board.draw({ heat });
    showPercentages(board, heat);
  }
}
