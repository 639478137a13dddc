// The verifier's page: takes a link, pasted text or a file, and shows what the audit finds.

import { ApiError, api } from "../../api.js";
import { find, html } from "../../dom.js";
import { audit } from "../audit.js";
import { parseRecords, readFile } from "../documents.js";
import { Unreadable } from "../record.js";
import { refused } from "../report.js";
import { downloadLink, overallSeal, renderReport, withOwnReceipt } from "../verdict.js";
import { mountDemo } from "./demo.js";
import { showHashes } from "./hashes.js";
import { showReplay } from "./replay.js";

/** @import { Report } from "../report.js" */

const GAME_LINK = /^(?:(\S*?)\/(?:g|api\/v1\/games)\/)?([a-z0-9]{12,64})\/?(?:[?#]\S*)?$/i;
const MOST_LISTED = 20;

const source = /** @type {HTMLTextAreaElement} */ (find("#source"));
const chooser = /** @type {HTMLInputElement} */ (find("#file"));
const [status, result, verdict] = [find("#status"), find("#result"), find("#verdict")];
let latest = 0;

/** @param {Report} report */
function show(report) {
  find("#verdict-title").textContent = report.record ? `Game ${report.record.id}` : "The verdict";
  verdict.replaceChildren(renderReport(report, true));
  result.hidden = false;
  showHashes(find("#hashes"), report.record);
  showReplay(find("#replay"), report);
  verdict.focus();
}

/**
 * The record behind a link, with the receipt that this device kept for that game.
 * @param {string | undefined} site
 * @param {string} gameId
 */
async function fetchEvidence(site, gameId) {
  if (site && site.replace(/^https?:\/\//i, "").toLowerCase() !== location.host) {
    throw new Unreadable(
      "That game is on another site, and this page may talk only to its own. Download the proof " +
        "from the game's page and choose that file here, or give the link to fairwater verify.",
    );
  }
  return withOwnReceipt(await api("GET", `games/${gameId}/`), gameId);
}

/**
 * A record that brings no receipt is held against this device's, if it has one.
 * @param {any} record
 */
const witnessed = (record) =>
  typeof record?.id === "string" && !record.receipt ? withOwnReceipt(record, record.id) : record;

/** @param {Report[]} reports */
function listMany(reports) {
  const odd = reports.filter((report) => !["holds", "partial"].includes(report.status));
  const passed = reports.length - odd.length;
  status.textContent = `${passed} of ${reports.length} records pass every check that can be made.`;
  const buttons = [...new Set([...odd, ...reports])].slice(0, MOST_LISTED).map((report) => {
    const name = report.record?.id ?? `Record ${reports.indexOf(report) + 1}`;
    const button = html("button", { type: "button" }, overallSeal(report.status), name);
    button.onclick = () => show(report);
    return button;
  });
  find("#many").replaceChildren(...buttons);
  show(odd[0] ?? reports[0]);
}

/** @param {() => string | Promise<string>} read */
async function check(read) {
  const run = ++latest;
  /** @type {Report[]} */
  const reports = [];
  let download = null;
  result.hidden = true;
  find("#many").replaceChildren();
  status.textContent = "Checking…";
  try {
    const text = await read();
    const [, site, gameId] = GAME_LINK.exec(text.trim()) ?? [];
    const fetched = gameId && (await fetchEvidence(site, gameId.toLowerCase()));
    if (fetched) download = downloadLink(fetched, gameId.toLowerCase());
    for (const record of fetched ? [fetched] : parseRecords(text)) {
      // Replaying a bot takes a while, so the page gets to draw between records.
      await new Promise((resume) => setTimeout(resume));
      if (run !== latest) return;
      reports.push(audit(witnessed(record)));
      if (reports.length % 50 === 0) status.textContent = `${reports.length} checked…`;
    }
    if (!reports.length) throw new Unreadable("Paste a game's link or record, or choose a file.");
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof ApiError)) throw error;
    reports.push(refused("unreadable", error.message));
  }
  if (run !== latest) return;
  status.textContent = "";
  if (reports.length > 1) listMany(reports);
  else show(reports[0]);
  if (download && reports[0].record) find(".verdict").append(html("div", {}, download));
}

/** @param {File | undefined} file */
function checkFile(file) {
  if (!file) return;
  source.value = "";
  check(() => readFile(file).catch(explainUnreadable));
  chooser.value = ""; // so that the same file can be chosen again once it is edited
}

/** @type {(error: unknown) => never} */
function explainUnreadable(error) {
  throw error instanceof DOMException ? new Unreadable("That file cannot be opened.") : error;
}

find("#check").addEventListener("submit", (event) => {
  event.preventDefault();
  check(() => source.value);
});
source.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  source.form?.requestSubmit();
});
find("#choose").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => checkFile(chooser.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  checkFile(event.dataTransfer.files[0]);
});

mountDemo(find("#demo"));
const linked = new URLSearchParams(location.search).get("game");
if (linked) {
  source.value = `${location.origin}/g/${linked}`;
  check(() => source.value);
}
