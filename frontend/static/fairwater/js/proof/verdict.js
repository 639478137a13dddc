// The verdict on a game: what was proved, what was not, and the evidence to take away.

import { html, svg } from "../dom.js";
import { seatName } from "../game/words.js";
import { audit } from "./audit.js";
import { findReceipt } from "./receipt.js";
import { addressed, CHECK_NAMES, HEADLINES, summary } from "./wording.js";

/** @import { View } from "../rules/view.js" */
/** @import { Finding, Report, Status } from "./report.js" */

const TICK = "M7 12.5l3.4 3.4L17 9";
const CROSS = "M8 8l8 8M16 8l-8 8";
const QUERY = "M9.2 9.3a2.9 2.9 0 1 1 4.3 2.6c-1 .6-1.5 1-1.5 1.9M12 17.2v.1";
const ALERT = "M12 6.8v6.4M12 17.2v.1";

/** @type {Record<Status, [path: string, label: string]>} */
const SEALS = {
  holds: [TICK, "Holds"],
  partial: [QUERY, "Partly checked"],
  doubtful: [ALERT, "In doubt"],
  unknown: [QUERY, "Cannot check"],
  unreadable: [CROSS, "Unreadable"],
  fails: [CROSS, "Fails"],
};

/** @type {(status: Status, path?: string) => SVGElement} */
export function seal(status, path) {
  const [d, label] = [path ?? SEALS[status][0], SEALS[status][1]];
  const attributes = { viewBox: "0 0 24 24", role: "img", "aria-label": label };
  const shapes = [svg("circle", { cx: 12, cy: 12, r: 12 }), svg("path", { d })];
  return svg("svg", { class: `seal ${status}`, ...attributes }, ...shapes);
}

/**
 * A game with gaps in its receipt gets a tick, but a grey one.
 * @param {Status} status
 */
export const overallSeal = (status) => seal(status, status === "partial" ? TICK : undefined);

/** @type {(findings: Finding[], report: Report, names: string[]) => HTMLElement} */
function findingList(findings, report, names) {
  /** @param {Finding} finding */
  const item = (finding) => {
    const title = finding.status === "partial" ? "Not checked" : CHECK_NAMES[finding.check];
    const name = html("strong", {}, `${title}. `);
    const text = addressed(finding, report, names);
    return html("li", {}, seal(finding.status), html("span", {}, name, text));
  };
  return html("ul", { class: "findings" }, ...findings.map(item));
}

/**
 * @param {Report} report
 * @param {boolean} inFull whether the checks that hold are unfolded
 * @param {string[]} names what to call the seats, in place of their numbers
 */
export function renderReport(report, inFull, names = []) {
  const { status, findings } = report;
  const held = findings.filter((finding) => finding.status === "holds");
  const rest = findings.filter((finding) => finding.status !== "holds");
  const headline = html("h3", {}, overallSeal(status), HEADLINES[status]);
  const proved = summary(report);
  const count = held.length === 1 ? "1 check holds" : `${held.length} checks hold`;
  const checks = html("details", {}, html("summary", {}, count), findingList(held, report, names));
  checks.open = inFull;
  return html(
    "div",
    { class: "verdict stack", "data-status": status },
    headline,
    ...(proved ? [html("p", {}, proved)] : []),
    ...(rest.length ? [findingList(rest, report, names)] : []),
    ...(held.length ? [checks] : []),
  );
}

/**
 * A record with this device's receipt, and never one that the server slipped in.
 * @type {(record: object, gameId: string) => object}
 */
export const withOwnReceipt = (record, gameId) => ({
  ...record,
  receipt: findReceipt(gameId) ?? undefined,
});

/** @type {(evidence: unknown, gameId: string) => HTMLElement} */
export function downloadLink(evidence, gameId) {
  const file = new Blob([JSON.stringify(evidence, null, 2), "\n"], { type: "application/json" });
  const target = { href: URL.createObjectURL(file), download: `fairwater-${gameId}.json` };
  return html("a", { class: "button", ...target }, "Download the proof");
}

/**
 * Audit a finished game against this device's receipt, and say what came of it.
 * @param {HTMLElement} element
 * @param {View} record
 * @param {string} gameId the game that the page is for, whatever the record calls itself
 */
export function showVerdict(element, record, gameId = record.id) {
  const evidence = withOwnReceipt(record, gameId);
  const verdict = renderReport(audit(evidence), false, record.seats.map(seatName));
  const href = `/verify?${new URLSearchParams({ game: gameId })}`;
  const more = html("a", { class: "button", href }, "See the working");
  verdict.append(html("div", { class: "row" }, more, downloadLink(evidence, gameId)));
  element.replaceChildren(verdict);
}
