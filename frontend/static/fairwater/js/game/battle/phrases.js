// Fixed phrases between the players. The template holds their words.

import { announce } from "../../lib/announce.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/preferences.js";
import { named } from "../../lib/words.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

const SHOWN_MS = 5000;

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountPhrases(session) {
  const { state } = session;
  const [menu, bubble] = [find("#phrases"), find("#said")];
  /** @type {HTMLInputElement} */
  const mute = find("#mute");
  const buttons = [...menu.querySelectorAll("button")];
  let fading = 0;

  /** @param {string} text */
  function show(text) {
    setText(bubble, text);
    announce(text);
    clearTimeout(fading);
    fading = setTimeout(setText, SHOWN_MS, bubble, "");
  }

  // Without popovers it would lie open on the page, so such a browser only hears phrases.
  menu.hidden = !menu.showPopover;
  mute.checked = recall("mute") === "true";
  mute.addEventListener("change", () => {
    remember("mute", `${mute.checked}`);
    setText(bubble, "");
  });
  for (const button of buttons) {
    button.addEventListener("click", () => {
      session.say(button.value);
      menu.hidePopover();
    });
  }
  session.onTalk(({ type, detail, seat, phrase: code }) => {
    if (type === "error") return show(detail);
    const phrase = buttons.find(({ value }) => value === code)?.textContent;
    if (!phrase) return;
    if (seat === state.view.you) show(gettext("You: “%(phrase)s”", { phrase }));
    else if (!mute.checked) {
      show(gettext("%(name)s: “%(phrase)s”", { ...named(state.view, seat), phrase }));
    }
  });

  return ({ seats, you, status }) => {
    const over = status === "finished" && (you === null || state.connection === "connecting");
    find("#say").hidden = menu.hidden || over || !seats[1].player;
    find("#phrase-list").hidden = you === null;
    for (const button of buttons) button.disabled = state.connection !== "live";
  };
}
