// The front page: one tap starts a game.

import { find, setText } from "../lib/dom.js";
import { mountNotificationChoice } from "../lib/notifications.js";
import { startOrTake, takeSeat } from "../lobby/seeks.js";
import { introduce } from "../seat/start.js";
import { mountLobby } from "./lists.js";
import { mountSettings } from "./settings.js";
import { mountToday } from "./today.js";

/** @type {HTMLInputElement} */
const name = find("#name");
const choices = [...document.querySelectorAll("[data-opponent]")];
const chosenRules = mountSettings();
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

for (const choice of choices) {
  const opponent = choice.getAttribute("data-opponent") ?? "";
  choice.addEventListener("click", () => play(() => startOrTake(opponent, chosenRules())));
}

name.addEventListener("change", () => {
  setText(find("#error"), "");
  introduce(name).then(feed.reconnect, showRefusal);
});

const feed = mountLobby((id) => play(() => takeSeat(id)));
mountNotificationChoice();
mountToday();
