// The last week at a glance, and a way to any earlier day.

import { localDate, progressOn, progressText } from "../lib/daily.js";
import { find, html } from "../lib/dom.js";
import { dateText } from "./words.js";

/** @import { State } from "./run.js" */

const DAYS_AGO = [6, 5, 4, 3, 2, 1, 0];

/** @param {State} state */
export function mountDays(state) {
  /** @type {HTMLInputElement} */
  const field = find("#other-date");
  find("#other-day").addEventListener("submit", (event) => {
    event.preventDefault();
    location.assign(`/daily/${field.value}`);
  });
  let drawn = "";

  /** @param {string} date */
  function link(date) {
    const { day } = state;
    const here = date === state.date;
    const { shots, finished } =
      here && day ? { ...day, shots: day.shots.length } : progressOn(date);
    const attributes = {
      href: date === localDate() ? "/daily" : `/daily/${date}`,
      class: finished ? "done" : "",
      "aria-current": here ? "page" : "false",
    };
    const short = html(
      "span",
      { "aria-hidden": "true" },
      dateText(date, { weekday: "short" }),
      html("strong", {}, finished ? `${shots}` : shots ? "…" : "–"),
    );
    const words = `${dateText(date)}: ${progressText({ shots, finished })}`;
    const long = html("span", { class: "visually-hidden" }, words);
    return html("li", {}, html("a", { ...attributes, title: words }, short, long));
  }

  return () => {
    const items = DAYS_AGO.map((ago) => link(localDate(ago)));
    // Replacing the links with the same would drop the keyboard's place.
    const text = items.map((item) => item.textContent).join();
    if (text !== drawn) find("#week").replaceChildren(...items);
    drawn = text;
    field.max = localDate();
  };
}
