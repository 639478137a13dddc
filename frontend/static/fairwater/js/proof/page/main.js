// The verifier's page: takes a link, pasted text or a file, and shows what the audit finds.

import { ApiError } from "../../api.js";
import { find, html } from "../../dom.js";
import { audit } from "../audit.js";
import { readFile } from "../documents.js";
import { Unreadable } from "../record.js";
import { refused } from "../report.js";
import { downloadLink, overallSeal, renderReport } from "../verdict.js";
import { mountDemo } from "./demo.js";
import { recordsIn } from "./evidence.js";
import { showHashes } from "./hashes.js";
import { showReplay } from "./replay.js";

/** @import { Report } from "../report.js" */
/** @typedef {{ report: Report, evidence?: unknown }} Checked */

const MOST_LISTED = 20;
const MOST_UNREADABLE = 20;

const source = /** @type {HTMLTextAreaElement} */ (find("#source"));
const chooser = /** @type {HTMLInputElement} */ (find("#file"));
const [status, result, verdict] = [find("#status"), find("#result"), find("#verdict")];
let latest = 0;

/** @param {Checked} checked */
function show({ report, evidence }) {
  const rendered = renderReport(report, true);
  if (report.record) rendered.append(html("div", {}, downloadLink(evidence, report.record.id)));
  find("#verdict-title").textContent = report.record ? `Game ${report.record.id}` : "The verdict";
  verdict.replaceChildren(rendered);
  result.hidden = false;
  showHashes(find("#hashes"), report.record);
  showReplay(find("#replay"), report);
  verdict.focus();
}

/** @param {Checked[]} checked */
function listMany(checked) {
  const odd = checked.filter(({ report }) => !["holds", "partial"].includes(report.status));
  const passed = checked.length - odd.length;
  status.textContent = `${passed} of ${checked.length} records pass every check that can be made.`;
  const buttons = [...new Set([...odd, ...checked])].slice(0, MOST_LISTED).map((each) => {
    const name = each.report.record?.id ?? `Record ${checked.indexOf(each) + 1}`;
    const button = html("button", { type: "button" }, overallSeal(each.report.status), name);
    button.onclick = () => show(each);
    return button;
  });
  find("#many").replaceChildren(...buttons);
  show(odd[0] ?? checked[0]);
}

/** @param {() => string | Promise<string>} read */
async function check(read) {
  const run = ++latest;
  /** @type {Checked[]} */
  const checked = [];
  let unreadable = 0;
  result.hidden = true;
  find("#many").replaceChildren();
  status.textContent = "Checking…";
  try {
    for await (const evidence of recordsIn(await read())) {
      // Replaying a bot takes a while, so the page gets to draw between records.
      await new Promise((resume) => setTimeout(resume));
      if (run !== latest) return;
      const report = audit(evidence);
      if (report.status === "unreadable" && ++unreadable > MOST_UNREADABLE) {
        throw new Unreadable("Stopped: too much of this input is not finished records.");
      }
      checked.push({ report, evidence });
      if (checked.length % 50 === 0) status.textContent = `${checked.length} checked…`;
    }
    if (!checked.length) throw new Unreadable("There is no record to check.");
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof ApiError)) throw error;
    checked.push({ report: refused("unreadable", error.message) });
  }
  if (run !== latest) return;
  status.textContent = "";
  if (checked.length > 1) listMany(checked);
  else show(checked[0]);
}

/** @param {File | undefined} file */
function checkFile(file) {
  if (!file) return;
  source.value = "";
  check(() => readFile(file));
  chooser.value = ""; // so that the same file can be chosen again once it is edited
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
