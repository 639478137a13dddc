// What is loaded once the fleet is sunk: the scores, the review and this page's own check.

import { find, html, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { statusIcon, verdictIcon } from "../proof/icons.js";
import { worst } from "../proof/report.js";
import { followReview } from "../review/report.js";
import { luckAndSkill } from "../review/summary.js";
import { checkDay } from "./check.js";
import { drawBots, drawStanding } from "./scores.js";

/**
 * @import { Review, Shooting } from "../review/report.js"
 * @import { Shot } from "../rules/view.js"
 * @import { Finding } from "./check.js"
 * @import { Receipt } from "./receipt.js"
 * @import { Day } from "./run.js"
 */

/** @param {Finding[]} findings */
function drawVerdict(findings) {
  const status = worst(findings);
  const sound = status === "holds" || status === "partial";
  const failure =
    status === "fails" ? gettext("This game fails its check") : gettext("Cannot check this game");
  const headline = sound ? gettext("True answers, and no bot peeked") : failure;
  const items = findings.map(({ status, text }) =>
    html("li", {}, statusIcon(status), html("p", {}, text)),
  );
  const limit = gettext(
    "No page can check that the fleet was drawn at random, or other people’s scores.",
  );
  const verdict = html(
    "details",
    { class: "verdict", "data-status": status },
    html("summary", {}, html("h3", {}, verdictIcon(status), headline)),
    html(
      "div",
      { class: "stack" },
      html("ul", { class: "findings" }, ...items),
      html("p", { class: "small muted" }, limit),
    ),
  );
  verdict.open = !sound;
  find("#verdict").replaceChildren(verdict);
}

/** @type {(date: string, isCurrent: () => boolean) => Promise<void>} */
async function drawReview(date, isCurrent) {
  const status = html(
    "p",
    { class: "muted" },
    gettext("Working out where the ships could have been…"),
  );
  find("#luck").replaceChildren(status);
  try {
    /** @type {Review<Shooting>} */
    const { report } = await followReview(`daily/${date}/review/`, () => {});
    if (!isCurrent()) return;
    if (report) return find("#luck").replaceChildren(luckAndSkill(report));
    setText(status, gettext("The review could not be made. You can ask for it again."));
  } catch (error) {
    setText(status, /** @type {Error} */ (error).message);
  }
  const retry = html("button", { type: "button" }, gettext("Try again"));
  retry.addEventListener("click", () => {
    find("#luck").focus();
    drawReview(date, isCurrent);
  });
  status.after(retry);
}

let drawnRun = "";

/** @type {(date: string, day: Day, receipt: Receipt, show: (title: string, shots: Shot[] | null) => void) => Promise<void>} */
export async function drawResult(date, day, receipt, show) {
  drawStanding(day);
  // After the end only people's scores change, unless somebody else signs in.
  const run = JSON.stringify([day.shots, day.fleet, day.salt, day.par]);
  if (run === drawnRun) return;
  drawnRun = run;
  show("", null);
  const checking = checkDay(date, day, receipt);
  drawBots(day, async (bot, name) => show(name, (await checking).botShots.get(bot ?? "") ?? null));
  drawReview(date, () => run === drawnRun);
  drawVerdict((await checking).findings);
}
