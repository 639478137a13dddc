// The game page. Every part is redrawn from the one state whenever that changes.

import { find } from "../dom.js";
import { mountAutoConfirm } from "./auto-confirm.js";
import { mountBanner } from "./banner.js";
import { mountBattle } from "./battle.js";
import { mountCommentary } from "./commentary.js";
import { mountCommitted } from "./committed.js";
import { mountEndings } from "./endings.js";
import { mountLobby } from "./lobby.js";
import { mountNotices } from "./notices.js";
import { createPacer } from "./pacing.js";
import { mountPlacement } from "./placement.js";
import { mountPostGame } from "./post-game.js";
import { mountSealing } from "./sealing.js";
import { mountSeeking } from "./seeking.js";
import { openSession } from "./session.js";
import { phaseOf } from "./words.js";

/** @import { View } from "../rules/view.js" */

const TICK_MS = 250;

/** @type {View} */
const first = JSON.parse(find("#view").textContent ?? "");
const page = find("#game");
const session = openSession(first, render);
const paced = createPacer(first, render);
const drawBattle = mountBattle(session);
const timedParts = [mountBanner(session), mountLobby(session), mountSeeking(session)];
const parts = [
  mountPlacement(session),
  mountSealing(session),
  mountCommitted(),
  mountEndings(session),
  mountNotices(session),
  mountCommentary(first),
  ...timedParts,
  mountAutoConfirm(session),
];
/** @type {ReturnType<typeof mountPostGame> | undefined} */
let replay;

function render() {
  const view = paced(session.viewWithOwnFleet());
  const phase = phaseOf(view);
  const entering = page.dataset.phase && page.dataset.phase !== phase;
  page.dataset.phase = phase;
  page.classList.toggle("watching", view.you === null);
  if (phase === "finished") replay ??= mountPostGame(session.state.view, render);
  drawBattle({ ...view, shots: view.shots.slice(0, replay?.shots) }, replay?.overlays ?? []);
  for (const draw of parts) draw(view);
  if (entering) enter(view);
}

/**
 * The control that had the focus has probably gone with the last phase.
 * @param {View} view
 */
function enter(view) {
  if (view.you === null) return;
  const next = view.status === "playing" ? '#far [tabindex="0"]' : "#headline";
  find(next).focus({ preventScroll: true });
  scrollTo(0, 0);
}

render();
setInterval(() => {
  const view = paced(session.state.view);
  for (const draw of timedParts) draw(view);
}, TICK_MS);
