import { svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @import { Status } from "./report.js" */

const TICK = "M7 12.5l3.4 3.4L17 9";
const CROSS = "M8 8l8 8M16 8l-8 8";
const QUERY = "M9.2 9.3a2.9 2.9 0 1 1 4.3 2.6c-1 .6-1.5 1-1.5 1.9M12 17.2v.1";
const ALERT = "M12 6.8v6.4M12 17.2v.1";

/** @type {Record<Status, () => [path: string, label: string]>} */
const ICONS = {
  holds: () => [TICK, gettext("Holds")],
  partial: () => [QUERY, gettext("Partly checked")],
  doubtful: () => [ALERT, gettext("Warning")],
  unknown: () => [QUERY, gettext("Cannot check")],
  unreadable: () => [CROSS, gettext("Unreadable")],
  fails: () => [CROSS, gettext("Fails")],
};

/** @type {(status: Status, path?: string) => SVGElement} */
export function statusIcon(status, path) {
  const [usual, label] = ICONS[status]();
  const attributes = { viewBox: "0 0 24 24", role: "img", "aria-label": label };
  const shapes = [svg("circle", { cx: 12, cy: 12, r: 12 }), svg("path", { d: path ?? usual })];
  return svg("svg", { class: `status-icon ${status}`, ...attributes }, ...shapes);
}

/**
 * A game that was only partly checked gets a tick, but a grey one.
 * @param {Status} status
 */
export const verdictIcon = (status) => statusIcon(status, status === "partial" ? TICK : undefined);
