// The form that creates a tournament.

import { api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { chosenRules, fieldValue, leaveFor, onSubmit, recallRuleset } from "../lib/forms.js";
import { introduce } from "../seat/start.js";

/** @import { Tournament } from "./tournament.js" */

const form = find("#create");
const known = [...document.querySelectorAll("#own li")].map((row) => row.getAttribute("data-id"));
const system = () => fieldValue('[name="system"]:checked');
/** The last request, whose reply may have been lost. */
let sent = "";

function showLength() {
  for (const name of ["round_robin", "league", "arena"]) {
    const field = find(`[data-system="${name}"]`);
    field.hidden = name !== system();
    find("input, select", field).toggleAttribute("disabled", name !== system());
  }
  for (const timer of form.querySelectorAll('[data-pace="live"]')) {
    timer.toggleAttribute("hidden", system() === "league");
  }
}

function chosenSystem() {
  if (system() === "league") {
    const [ruleset, turn_seconds] = [fieldValue("#ruleset"), Number(fieldValue("#league_seconds"))];
    return { system: "round_robin", pace: "own", ruleset, turn_seconds };
  }
  const length = system() === "arena" ? "minutes" : "games_per_pair";
  return { system: system(), [length]: Number(fieldValue(`#${length}`)), ...chosenRules() };
}

/** @param {string} playerId */
async function findCreated(playerId) {
  /** @type {{ results: Tournament[] }} */
  const { results } = await api("GET", "tournaments/");
  const name = fieldValue("#title").trim();
  return results.find(
    (each) => each.organiser.id === playerId && each.name === name && !known.includes(each.id),
  );
}

onSubmit(form, async () => {
  const terms = {
    name: fieldValue("#title"),
    ...chosenSystem(),
    listed: find("#listed").matches(":checked"),
  };
  await introduce(find("#name"));
  const repeated = sent === JSON.stringify(terms);
  sent = JSON.stringify(terms);
  const earlier = repeated && (await findCreated((await api("GET", "me/")).player.id));
  const { id } = earlier || (await api("POST", "tournaments/", terms));
  await leaveFor(`/t/${id}`);
});

form.addEventListener("change", showLength);
addEventListener("pageshow", showLength);
showLength();
recallRuleset();
