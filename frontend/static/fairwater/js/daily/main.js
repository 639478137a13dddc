// The daily page: one date's hidden fleet, and then how you did.

import { mountSound } from "../game/status/sound.js";
import { announce } from "../lib/announce.js";
import { localDate, progressText, streakText } from "../lib/daily.js";
import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { shareOnClick } from "../lib/share-link.js";
import { outcome } from "../lib/words.js";
import { mountDays } from "./days.js";
import { createRun } from "./run.js";
import { mountTarget } from "./target.js";
import { againstExpert, dateText, shareText } from "./words.js";

/** @import { Day, State } from "./run.js" */

const CALENDAR_MS = 20_000;

const page = find("#daily");
const date = page.dataset.date || localDate();
const run = createRun(date, draw);
const target = mountTarget(run.state, run.fire);
const drawDays = mountDays(run.state);
const play = mountSound();
/** @type {Day | null} */
let before = null;

/** @param {Day | null} day */
const isPractice = (day) => day?.practice || (!day?.shots.length && date < localDate());

/** @param {Day | null} day */
function drawHeading(day) {
  const name = date === localDate() ? gettext("Today’s fleet") : gettext("The daily fleet");
  const score = day?.finished && progressText({ shots: day.shots.length, finished: true });
  setText(find("#headline"), score || name);
  setText(find("#date"), dateText(date));
  const task = isPractice(day)
    ? gettext("An earlier day, which does not count towards a streak.")
    : gettext("Sink it in as few shots as you can.");
  setText(find("#detail"), day?.finished ? againstExpert(day) : task);
  const streak = day && !isPractice(day) ? day.streak : 0;
  setText(find("#streak"), streakText(streak));
  find("#streak").hidden = !streak;
  find("#to-today").hidden = date === localDate();
  find("#tomorrow").hidden = date !== localDate();
}

/** @param {Day} day */
function tellNews(day) {
  const shot = day.shots.at(-1);
  if (!(shot && before && day.shots.length > before.shots.length)) return;
  const told = { square: shot.square, result: outcome(shot) };
  announce(gettext("You fired at %(square)s: %(result)s.", told));
  play(shot.result);
  if (!day.finished) return;
  find("#headline").focus();
  announce(againstExpert(day));
}

/**
 * A run that is under way has its date in the address, so a reload after midnight keeps it.
 * @param {Day} day
 */
function setAddress({ shots, finished }) {
  const underWay = shots.length && !finished;
  if (!underWay && date !== localDate()) return;
  const path = underWay ? `/daily/${date}` : "/daily";
  if (path !== location.pathname) history.replaceState(null, "", path);
}

/** @param {State} state */
function draw({ day, receipt, trouble }) {
  drawHeading(day);
  target.draw();
  drawDays();
  setText(find("#trouble"), trouble);
  page.dataset.phase = day?.finished ? "finished" : "playing";
  for (const part of ["#result", "#sharing"]) find(part).hidden = !day?.finished;
  find("#sound-choice").hidden = Boolean(day?.finished);
  if (!(day && receipt) || day === before) return;
  setText(find("#hash-start"), receipt.commitment.slice(0, 8));
  setText(find("#hash"), receipt.commitment);
  setAddress(day);
  tellNews(day);
  before = day;
  if (!day.finished) return;
  import("./result.js").then(
    ({ drawResult }) => drawResult(date, day, receipt, target.showOthers),
    () => setText(find("#trouble"), gettext("The scores could not be loaded. Reload the page.")),
  );
}

/** After midnight `/daily` means the new fleet, but no result vanishes while it is being read. */
function followCalendar(returning = false) {
  const { day, pending } = run.state;
  const outdated = location.pathname === "/daily" && date !== localDate();
  if (outdated && !pending && navigator.onLine && (returning || !day?.finished)) location.reload();
  else draw(run.state);
}

const site = find('meta[name="application-name"]').getAttribute("content") ?? "";
shareOnClick(find("#share"), () => ({
  text: shareText(site, date, /** @type {Day} */ (run.state.day)),
  url: `${page.dataset.link}/${date}`,
}));
// Another tab or device may have fired, and more people may have finished.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  followCalendar(true);
  run.refresh();
});
// Back restores a page whose list of days may be out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
setInterval(() => followCalendar(), CALENDAR_MS);
draw(run.state);
run.refresh();
