// The host's announcement. The page comes with it, and any of its sockets brings a change.

import { find, setText } from "./dom.js";

const box = () => find("#site-announcement");

/**
 * A socket's address, saying which announcement this page has.
 * @param {string} path
 */
export const withAnnouncement = (path) =>
  `${path}${path.includes("?") ? "&" : "?"}announcement=${box().dataset.version}`;

/** @param {{ version: string, text: string }} announcement */
export function showAnnouncement({ version, text }) {
  const element = box();
  if (element.dataset.version === version) return;
  element.dataset.version = version;
  if (element.hidden) element.classList.add("arrived");
  element.hidden = !text;
  setText(find("p", element), text);
}

export function letAnnouncementBeHidden() {
  find("button", box()).addEventListener("click", () => {
    box().hidden = true;
  });
}
