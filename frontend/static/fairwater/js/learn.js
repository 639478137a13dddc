// The Learn page: draws the boards that the server has described, and the ships of each fleet.

import { shipIcon } from "./board/art.js";
import { createBoard } from "./board/board.js";
import { showPercentages } from "./board/percentages.js";
import { find } from "./lib/dom.js";
import { RULESETS } from "./rules/rulesets.js";

/** @type {Record<string, Omit<import("./board/board.js").Scene, "ruleset"> & { ruleset: string }>} */
const scenes = JSON.parse(find("#scenes").textContent ?? "");

for (const [name, scene] of Object.entries(scenes)) {
  const element = find(`[data-scene="${name}"]`);
  const board = createBoard(element, { label: element.dataset.label ?? "" });
  board.draw({ ...scene, ruleset: RULESETS.get(scene.ruleset) });
  if (scene.heat && !scene.fleet) showPercentages(board, scene.heat);
}

for (const ruleset of RULESETS.values()) {
  for (const slot of document.querySelectorAll(`#rules-${ruleset.name} [data-icon]`)) {
    slot.append(shipIcon(slot.getAttribute("data-icon") ?? "", ruleset));
  }
}
