// What a screen reader says unprompted. Each line is a new node, so a repeat is read out too.

import { find, html } from "./dom.js";

const KEPT_LINES = 6;

/** @param {string} text */
export function announce(text) {
  const log = find("#announcements");
  log.append(html("p", {}, text));
  if (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}
