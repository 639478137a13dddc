// The Learn page: draws the boards that the server has worked out, and the ships of a fleet.

import { shipIcon } from "./board/art.js";
import { createBoard } from "./board/board.js";
import { showPercentages } from "./board/percentages.js";
import { find } from "./dom.js";
import { SHIPS } from "./rules/fleet.js";

/** @type {Record<string, import("./board/board.js").Scene>} */
const scenes = JSON.parse(find("#scenes").textContent ?? "");

for (const [name, scene] of Object.entries(scenes)) {
  const element = find(`[data-scene="${name}"]`);
  const board = createBoard(element, { label: element.dataset.label ?? "" });
  board.draw(scene);
  if (scene.heat && !scene.fleet) showPercentages(board, scene.heat);
}

for (const ship of SHIPS) find(`[data-hull="${ship}"]`).append(shipIcon(ship));
