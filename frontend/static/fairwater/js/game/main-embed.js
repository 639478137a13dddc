// A finished game's replay in another site's frame. It opens no connection and stores nothing.

import { find, setText } from "../lib/dom.js";
import { rulesetOf } from "../rules/rulesets.js";
import { createSide } from "./battle/side.js";
import { mountReplay } from "./finished/replay.js";
import { result } from "./status/result.js";

/** @type {import("../rules/view.js").View} */
const record = JSON.parse(find("#view").textContent ?? "");
const sides = ["#near", "#far"].map((id) => createSide(find(id), rulesetOf(record)));
const [headline, detail] = result(record);
setText(find("#headline"), headline);
setText(find("#detail"), detail);

/** @param {number} shots how many to show */
function draw(shots) {
  const view = { ...record, shots: record.shots.slice(0, shots) };
  for (const [seat, drawSide] of sides.entries()) drawSide(view, seat, {});
}

mountReplay(record, draw);
draw(record.shots.length);
