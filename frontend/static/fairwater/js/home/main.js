// The front page: one tap starts a game.

import { find, setText } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { introduce, startGame } from "../start.js";
import { listOpenGames } from "./open-games.js";
import { mountRulesetChoice } from "./ruleset-choice.js";
import { mountShowcase } from "./showcase.js";

/** @type {HTMLInputElement} */
const name = find("#name");
const timers = [...document.querySelectorAll("select")];
const choices = [...document.querySelectorAll("[data-opponent]")];
const chosenRuleset = mountRulesetChoice(mountShowcase(find("#showcase")));

/** @param {boolean} busy */
function setBusy(busy) {
  for (const choice of choices) choice.setAttribute("aria-disabled", `${busy}`);
}

/** @param {Error} error */
const showError = (error) => setText(find("#error"), error.message);

/** @param {Error} error why what the visitor just asked for failed */
function showRefusal(error) {
  showError(error);
  find("#error").scrollIntoView({ block: "nearest" });
  setBusy(false);
}

/** @param {Element} choice */
async function start(choice) {
  if (choice.getAttribute("aria-disabled") === "true") return;
  setBusy(true);
  setText(find("#error"), "");
  await introduce(name);
  // A timer left empty takes the server's default.
  const times = timers.filter(({ value }) => value).map(({ id, value }) => [id, JSON.parse(value)]);
  await startGame(choice.getAttribute("data-opponent") ?? "", {
    ruleset: chosenRuleset().name,
    ...Object.fromEntries(times),
  });
}

for (const choice of choices)
  choice.addEventListener("click", () => start(choice).catch(showRefusal));

for (const timer of timers) {
  timer.value = recall(timer.id) ?? "";
  timer.addEventListener("change", () => remember(timer.id, timer.value));
}

name.addEventListener("change", () => {
  setText(find("#error"), "");
  introduce(name).catch(showRefusal);
});

// The Back button can restore this page as it was left: busy, and without the new game.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

listOpenGames().catch(showError);
