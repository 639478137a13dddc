// Steps through the bot's shots, working each out afresh from what it had been told.

import { createBoard } from "../board/board.js";
import { BOTS } from "../bots/roster.js";
import { find, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { shipList } from "../lib/names.js";
import { botAims, botShots, randomnessLine, replayer } from "../proof/checks/bot.js";
import { statusIcon } from "../proof/icons.js";
import { botOf } from "../proof/record.js";
import { parseSquare } from "../rules/board.js";
import { sha256 } from "../rules/sha256.js";
import { hashCommand } from "./hashes.js";

/** @import { Shot } from "../proof/record.js" */
/** @import { Report } from "../proof/report.js" */

/** @type {(earlier: Shot[], remembers: boolean) => string} */
function knowledge(earlier, remembers) {
  if (!earlier.length) {
    return remembers
      ? gettext("It knows only the player's earlier fleets.")
      : gettext("It knows nothing yet.");
  }
  const misses = earlier.filter((shot) => shot.result === "miss").length;
  const sunk = earlier.flatMap((shot) => shot.ship ?? []);
  const about = { misses, hits: earlier.length - misses, ships: shipList(sunk) };
  return sunk.length
    ? gettext("Misses so far: %(misses)s. Hits: %(hits)s. Sunk: %(ships)s.", about)
    : gettext("Misses so far: %(misses)s. Hits: %(hits)s.", about);
}

/** @type {(section: HTMLElement, report: Report) => void} */
export function showReplay(section, { record, findings }) {
  section.hidden = true;
  if (!record) return;
  const outcome = findings.find((finding) => finding.check === "bot");
  const [bot, shots, { seed, ruleset }] = [botOf(record) ?? "", botAims(record), record];
  const shoot = BOTS.get(bot);
  if (!(outcome && outcome.status !== "unknown" && shoot && seed && shots.length)) return;
  section.hidden = false;
  const shotAfter = replayer(record, shoot);

  const remembers = record.seats.some(({ memory }) => memory?.length);
  const board = createBoard(find("#replay-board"), { label: gettext("All that the bot knows") });
  const slider = /** @type {HTMLInputElement} */ (find("input", section));
  const [back, next] = [find("#replay-back"), find("#replay-next")];

  /** @param {number} wanted the bot's own shot, counted from 1 */
  const go = (wanted) => {
    const step = Math.max(1, Math.min(shots.length, wanted));
    const [earlier, { n, square }] = [botShots(record, step - 1), shots[step - 1]];
    const owed = shotAfter(step - 1);
    const same = owed === square;
    const about = { bot, owed, n, square };
    const text = same
      ? gettext("Replayed here, %(bot)s fires at %(owed)s. So did shot %(n)s of the game.", about)
      : gettext(
          "Replayed here, %(bot)s fires at %(owed)s. But shot %(n)s went to %(square)s.",
          about,
        );
    slider.value = String(step);
    back.setAttribute("aria-disabled", String(step === 1));
    next.setAttribute("aria-disabled", String(step === shots.length));
    board.draw({ shots: earlier, aim: parseSquare(owed), ruleset });
    find("#replay-step").textContent = gettext("Its shot %(step)s of %(total)s", {
      step,
      total: shots.length,
    });
    find("#replay-known").textContent = knowledge(earlier, remembers);
    find("#replay-outcome").replaceChildren(
      statusIcon(same ? "holds" : "fails"),
      html("span", {}, text),
    );
    find("#replay-command").textContent = hashCommand(randomnessLine(record, step));
    find("#replay-randomness").textContent = sha256(randomnessLine(record, step));
  };

  slider.max = String(shots.length);
  slider.oninput = () => go(slider.valueAsNumber);
  back.onclick = () => go(slider.valueAsNumber - 1);
  next.onclick = () => go(slider.valueAsNumber + 1);
  go(shots.findIndex((shot) => shot.n === outcome.shot) + 1);
}
