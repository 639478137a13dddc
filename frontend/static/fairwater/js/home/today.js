// The way to today's fleet, with how the visitor is doing at it.

import { localDate, progressOn, progressText, streakText } from "../lib/daily.js";
import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const REDRAW_MS = 60_000;

function draw() {
  const today = progressOn(localDate());
  const state =
    today.shots || today.streak ? progressText(today) : gettext("One hidden fleet for everyone");
  const parts = today.streak ? [state, streakText(today.streak)] : [state];
  setText(find("#today small"), parts.join(" · "));
}

export function mountToday() {
  draw();
  // The page may be left open past midnight.
  setInterval(draw, REDRAW_MS);
  document.addEventListener("visibilitychange", draw);
}
