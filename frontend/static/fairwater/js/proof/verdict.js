// The verdict on a game: what was proved, what was not, and the evidence to take away.

import { asName, html } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { seatName } from "../lib/words.js";
import { audit } from "./audit.js";
import { statusIcon, verdictIcon } from "./icons.js";
import { findReceipt, signaturesChecked } from "./receipt.js";
import { worst } from "./report.js";
import { result } from "./result.js";
import { siteKeys } from "./site-keys.js";
import { claims, headline } from "./summary.js";

/** @import { View } from "../rules/view.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Check, Finding, Report } from "./report.js" */
/** @import { Claim, Reader } from "./summary.js" */

/** @type {Record<Check, () => string>} */
const CHECK_NAMES = {
  record: () => gettext("Record"),
  fleets: () => gettext("Fleets"),
  seed: () => gettext("Seed and coin toss"),
  shots: () => gettext("Shots"),
  answers: () => gettext("Answers"),
  ending: () => gettext("Ending"),
  memory: () => gettext("Memory"),
  bot: () => gettext("Bot"),
  luck: () => gettext("The bot's luck"),
  signature: () => gettext("Signature"),
  details: () => gettext("Names and ratings"),
  site: () => gettext("This site's record"),
  copies: () => gettext("Other records"),
  statements: () => gettext("Signed during play"),
  receipt: () => gettext("Receipt"),
};

/** @type {(finding: Finding) => Claim} */
const asClaim = ({ check, status, text }) => ({ status, text, title: CHECK_NAMES[check]() });

/** @param {Claim[]} shown */
function list(shown) {
  const items = shown.map(({ status, title, text }) =>
    html("li", {}, statusIcon(status), html("p", {}, html("strong", {}, title), " ", text)),
  );
  return html("ul", { class: "findings" }, ...items);
}

/**
 * A player is told by id unless their name is signed, and is not the other's too. A name is
 * anybody's text, so it may not hide or turn round the words beside it.
 * @param {GameRecord} record
 */
function namesOf({ seats, details }) {
  const names = seats.map(({ bot, player }, seat) => {
    if (player && !bot && !details) return gettext("player %(id)s", player);
    const named = player && { ...player, name: details?.names[seat] ?? null };
    const name = seatName({ bot, player: named }).replace(/[\p{Cc}\p{Bidi_Control}]/gu, "");
    return named?.name ? asName(name) : name;
  });
  if (names[0] !== names[1]) return names;
  return seats.map(({ player }, seat) => (player ? `${names[seat]} (${player.id})` : names[seat]));
}

/**
 * @param {unknown} evidence
 * @param {Reader} reader
 */
export const auditFor = (evidence, reader) => audit(evidence, { ...reader, naming: namesOf });

/**
 * @param {Report} report
 * @param {Reader} reader
 * @param {boolean} inFull whether the checks that hold are unfolded
 */
export function renderReport(report, reader, inFull) {
  const { status, findings, record, trusted } = report;
  const sound = record && trusted && status !== "fails" && status !== "unknown";
  const main = sound ? claims({ ...report, record }, reader) : [];
  const held = findings.filter(
    ({ check, status }) => status === "holds" && !(sound && check === "answers"),
  );
  const rest = findings
    .filter((finding) => finding.status !== "holds")
    .filter(({ check }) => !(sound && (check === "answers" || check === "signature")))
    .sort((one, other) => Number(other.status === status) - Number(one.status === status));
  // The tick is green only if there is nothing left to take on trust.
  const overall = worst([report, ...main]);
  const verdict = html(
    "div",
    { class: "verdict stack", "data-status": status, "data-overall": overall },
    html("h3", {}, verdictIcon(overall), headline(report, reader)),
  );
  if (sound) verdict.append(html("p", {}, result(record)));
  else if (record) verdict.append(html("p", {}, gettext("No result is stated from this record.")));
  verdict.append(list([...main, ...rest.map(asClaim)]));
  if (held.length) {
    const count = ngettext("%(count)s check holds", "%(count)s checks hold", held.length);
    const checks = html("details", {}, html("summary", {}, count), list(held.map(asClaim)));
    verdict.append(Object.assign(checks, { open: inFull }));
  }
  return verdict;
}

/**
 * A record with this device's receipt, and never one that the server slipped in.
 * @type {(record: object, gameId: string) => { receipt?: object }}
 */
export const withOwnReceipt = (record, gameId) => ({
  ...record,
  receipt: findReceipt(gameId) ?? undefined,
});

/** @type {(evidence: unknown, gameId: string) => HTMLElement} */
export function downloadLink(evidence, gameId) {
  const file = new Blob([JSON.stringify(evidence, null, 2), "\n"], { type: "application/json" });
  const target = { href: URL.createObjectURL(file), download: `fairwater-${gameId}.json` };
  return html("a", { class: "button", ...target }, gettext("Download the proof"));
}

/**
 * The same under its headline, which is all that shows of a verdict with nothing amiss.
 * @param {HTMLElement} verdict
 */
function folded(verdict) {
  const [heading, ...rest] = verdict.children;
  const body = html("div", { class: "stack" }, ...rest);
  const fold = html("details", { class: "verdict" }, html("summary", {}, heading), body);
  Object.assign(fold.dataset, verdict.dataset);
  fold.open = !["holds", "partial"].includes(verdict.dataset.overall ?? "");
  return fold;
}

/**
 * Audit a finished game against this device's receipt, and say what came of it.
 * @param {HTMLElement} element
 * @param {View} record
 * @param {string} gameId the game that the page is for, whatever the record calls itself
 */
export async function showVerdict(element, record, gameId = record.id) {
  const [keys] = await Promise.all([siteKeys(), signaturesChecked()]);
  const reader = { keys, firsthand: true, fromSite: true };
  const evidence = withOwnReceipt(record, gameId);
  const verdict = renderReport(await auditFor(evidence, reader), reader, false);
  const href = `/verify?${new URLSearchParams({ game: gameId })}`;
  const more = html("a", { class: "button", href }, gettext("See the working"));
  verdict.append(html("div", { class: "row" }, more, downloadLink(evidence, gameId)));
  element.replaceChildren(folded(verdict));
}
