// The front page: one tap starts a game.

import { find, setText } from "../lib/dom.js";
import { mountNotificationChoice } from "../lib/notifications.js";
import { recall, remember } from "../lib/preferences.js";
import { startOrTake, takeSeat } from "../lobby/seeks.js";
import { introduce } from "../seat/start.js";
import { mountLobby } from "./lists.js";
import { mountRulesetChoice } from "./ruleset-choice.js";
import { mountShowcase } from "./showcase.js";

/** @type {Record<string, object>} few, because strangers are paired only when theirs match */
const CLOCKS = {
  standard: {},
  fast: { placement_seconds: 30, turn_seconds: 15 },
  own: { pace: "own" },
  none: { placement_seconds: null, turn_seconds: null },
};

/** @type {HTMLInputElement} */
const name = find("#name");
/** @type {HTMLSelectElement} */
const clock = find("#clock");
const choices = [...document.querySelectorAll("[data-opponent]")];
const chosenRuleset = mountRulesetChoice(mountShowcase(find("#showcase")));
let busy = false;

/** @param {boolean} value */
function setBusy(value) {
  busy = value;
  for (const choice of choices) choice.setAttribute("aria-disabled", `${busy}`);
}

/** @param {Error} error why what the visitor just asked for failed */
function showRefusal(error) {
  setText(find("#error"), error.message);
  find("#error").scrollIntoView({ block: "nearest" });
  setBusy(false);
}

/** @param {() => Promise<void>} enterGame */
function play(enterGame) {
  if (busy) return;
  setBusy(true);
  setText(find("#error"), "");
  introduce(name).then(enterGame).catch(showRefusal);
}

const showClock = () => setText(find("#clock-name"), clock.selectedOptions[0].text);

for (const choice of choices) {
  const opponent = choice.getAttribute("data-opponent") ?? "";
  choice.addEventListener("click", () =>
    play(() => startOrTake(opponent, { ruleset: chosenRuleset().name, ...CLOCKS[clock.value] })),
  );
}

clock.value = Object.keys(CLOCKS).find((key) => key === recall("clock")) ?? "standard";
clock.addEventListener("change", () => {
  remember("clock", clock.value);
  showClock();
});
showClock();

name.addEventListener("change", () => {
  setText(find("#error"), "");
  introduce(name).then(feed.reconnect, showRefusal);
});

const feed = mountLobby((id) => play(() => takeSeat(id)));
mountNotificationChoice();
