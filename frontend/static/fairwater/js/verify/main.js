// The verifier's page: takes a link, pasted text or a file, and shows what the audit finds.

import { ApiError } from "../lib/api.js";
import { find, html } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { withoutCopies } from "../proof/copies.js";
import { readFile } from "../proof/documents.js";
import { Unreadable } from "../proof/fields.js";
import { verdictIcon } from "../proof/icons.js";
import { refused, worstFirst } from "../proof/report.js";
import { auditFor, downloadLink, renderReport } from "../proof/verdict.js";
import { mountDemo } from "./demo.js";
import { evidenceIn } from "./evidence.js";
import { showHashes } from "./hashes.js";
import { showReplay } from "./replay.js";

/** @import { Report } from "../proof/report.js" */
/** @import { GameRecord } from "../proof/record.js" */
/** @import { Evidence } from "./evidence.js" */
/** @typedef {Evidence & { report: Report }} Checked */

const MAX_LISTED = 20;
const MAX_UNREADABLE = 20;

const source = /** @type {HTMLTextAreaElement} */ (find("#source"));
const chooser = /** @type {HTMLInputElement} */ (find("#file"));
const [status, result, verdict] = [find("#status"), find("#result"), find("#verdict")];
let latest = 0;

/**
 * Two players can take one name, so a file's reader is given their ids too.
 * @param {GameRecord} record
 */
function playerIds({ seats, names, details }) {
  const ids = seats.flatMap(({ player }, seat) =>
    player ? gettext("%(name)s is player %(id)s.", { name: names[seat], id: player.id }) : [],
  );
  const unsigned = gettext(
    "Nothing vouches for the names in this record, so its players are told by id.",
  );
  return html("p", { class: "small muted" }, details ? ids.join(" ") : unsigned);
}

/** @param {Checked} checked */
function show({ report, data, reader }) {
  const [{ record }, rendered] = [report, renderReport(report, reader, true)];
  if (record && !reader.fromSite) rendered.append(playerIds(record));
  if (record) rendered.append(html("div", {}, downloadLink(data, record.id)));
  find("#verdict-title").textContent = record
    ? gettext("Game %(id)s", { id: record.id })
    : gettext("The verdict");
  verdict.replaceChildren(rendered);
  result.hidden = false;
  showHashes(find("#hashes"), report.record);
  showReplay(find("#replay"), report);
  verdict.focus();
}

/** @param {Checked[]} checked */
function listMany(checked) {
  const games = withoutCopies(checked);
  const odd = games.filter(({ report }) => !["holds", "partial"].includes(report.status));
  odd.sort((one, other) => worstFirst(one.report, other.report));
  if (games.length === 1) {
    status.textContent = ngettext(
      "This is one game, given %(count)s time.",
      "This is one game, given %(count)s times.",
      checked.length,
    );
    show(games[0]);
    return;
  }
  const passed = ngettext(
    "%(count)s of %(total)s records passes every check that can be made.",
    "%(count)s of %(total)s records pass every check that can be made.",
    games.length - odd.length,
    { total: games.length },
  );
  const copies = checked.length - games.length;
  const left = gettext("Copies of a game count once. Copies left out: %(copies)s.", { copies });
  status.textContent = copies ? `${passed} ${left}` : passed;
  const buttons = [...new Set([...odd, ...games])].slice(0, MAX_LISTED).map((each) => {
    const name = each.report.record?.id ?? gettext("Record %(number)s", { number: each.number });
    const button = html("button", { type: "button" }, verdictIcon(each.report.status), name);
    button.onclick = () => show(each);
    return button;
  });
  find("#many").replaceChildren(...buttons);
  show(odd[0] ?? games[0]);
}

/** @param {() => string | Promise<string>} read */
async function check(read) {
  const run = ++latest;
  /** @type {Checked[]} */
  const checked = [];
  let unreadable = 0;
  result.hidden = true;
  find("#many").replaceChildren();
  status.textContent = gettext("Checking…");
  try {
    for await (const evidence of evidenceIn(await read())) {
      // Replaying a bot takes a while, so the page gets to draw between records.
      await new Promise((resume) => setTimeout(resume));
      const report = await auditFor(evidence.data, evidence.reader);
      if (run !== latest) return;
      if (report.status === "unreadable" && ++unreadable > MAX_UNREADABLE) {
        throw new Unreadable(gettext("Stopped: too much of this input is not finished records."));
      }
      checked.push({ report, ...evidence });
      if (checked.length % 50 === 0) {
        status.textContent = gettext("Records checked: %(total)s", { total: checked.length });
      }
    }
    if (!checked.length) throw new Unreadable(gettext("There is no record to check."));
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof ApiError)) throw error;
    const reader = { keys: null, firsthand: false, fromSite: false };
    checked.push({ report: refused("unreadable", error.message), data: null, reader });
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
