// Steps through the bot's shots, working each out afresh from what it had been told.

import { createBoard } from "../../board/board.js";
import { BOTS } from "../../bots/roster.js";
import { find, html } from "../../dom.js";
import { parseSquare } from "../../rules/board.js";
import { botText } from "../../rules/commitments.js";
import { sha256 } from "../../rules/sha256.js";
import { botShots, replayShot } from "../checks.js";
import { seal } from "../verdict.js";
import { hashCommand } from "./hashes.js";

/** @import { Shot } from "../../rules/view.js" */
/** @import { Report } from "../report.js" */

/** @param {Shot[]} earlier */
function knowledge(earlier) {
  if (!earlier.length) return "It knows nothing yet.";
  const misses = earlier.filter((shot) => shot.result === "miss").length;
  const hits = earlier.length - misses;
  const sunk = earlier.flatMap((shot) => shot.ship ?? []);
  const counts = `${misses} miss${misses === 1 ? "" : "es"} and ${hits} hit${hits === 1 ? "" : "s"}`;
  const wrecks = sunk.length ? `, and sank the ${new Intl.ListFormat("en-GB").format(sunk)}` : "";
  return `It has had ${counts}${wrecks}.`;
}

/** @type {(section: HTMLElement, report: Report) => void} */
export function showReplay(section, { record, findings }) {
  const outcome = findings.find((finding) => finding.check === "bot");
  const shoot = BOTS.get(record?.bot ?? "");
  const shots = record ? botShots(record) : [];
  const seed = record?.seed;
  section.hidden = true;
  if (!(outcome && outcome.status !== "unknown" && shoot && seed && shots.length)) return;
  section.hidden = false;

  const board = createBoard(find("#replay-board"), { label: "All that the bot knows" });
  const slider = /** @type {HTMLInputElement} */ (find("input", section));
  const [back, next] = [find("#replay-back"), find("#replay-next")];

  /** @param {number} wanted the bot's own shot, counted from 1 */
  const go = (wanted) => {
    const step = Math.max(1, Math.min(shots.length, wanted));
    const [earlier, { n, square }] = [shots.slice(0, step - 1), shots[step - 1]];
    const owed = replayShot(shoot, seed, earlier);
    const same = owed === square;
    const recorded = same ? `So did shot ${n} of the game.` : `But shot ${n} went to ${square}.`;
    slider.value = String(step);
    back.setAttribute("aria-disabled", String(step === 1));
    next.setAttribute("aria-disabled", String(step === shots.length));
    board.draw({ shots: earlier, aim: parseSquare(owed) });
    find("#replay-step").textContent = `Its shot ${step} of ${shots.length}`;
    find("#replay-known").textContent = knowledge(earlier);
    find("#replay-outcome").replaceChildren(
      seal(same ? "holds" : "fails"),
      html("span", {}, `Replayed here, ${record.bot} fires at ${owed}. ${recorded}`),
    );
    find("#replay-command").textContent = hashCommand(botText(seed, step));
    find("#replay-randomness").textContent = sha256(botText(seed, step));
  };

  slider.max = String(shots.length);
  slider.oninput = () => go(slider.valueAsNumber);
  back.onclick = () => go(slider.valueAsNumber - 1);
  next.onclick = () => go(slider.valueAsNumber + 1);
  go(shots.findIndex((shot) => shot.n === outcome.shot) + 1);
}
