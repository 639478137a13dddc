// The players' pages work without this. It adds local times, the heat maps and a copy button.

import { createBoard } from "./board/board.js";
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
    board.draw({ heat: counts.map((count) => count / statistics.games) });
    const most = Math.max(...counts);
    for (const [square, count] of counts.entries()) {
      if (!count) continue;
      board.cells[square].dataset.percent = `${Math.round((100 * count) / statistics.games)}`;
      board.cells[square].classList.toggle("warm", count > 0.75 * most);
    }
  }
}
