// The game page. Every part is redrawn from the one state whenever that changes.

import { find } from "../dom.js";
import { mountBanner } from "./banner.js";
import { mountBattle } from "./battle.js";
import { mountChallenge } from "./challenge.js";
import { mountCommentary } from "./commentary.js";
import { mountCommitted } from "./committed.js";
import { mountEndings } from "./endings.js";
import { mountNotices } from "./notices.js";
import { createPacer } from "./pacing.js";
import { mountPhrases } from "./phrases.js";
import { mountPostGame } from "./post-game.js";
import { mountSeeking } from "./seeking.js";
import { openSession } from "./session.js";
import { mountTournament } from "./tournament.js";
import { phaseOf } from "./words.js";

/** @import { View } from "../rules/view.js" */
/** @import { LiveNotices } from "./notices.js" */
/** @import { Session } from "./session.js" */

/** @typedef {(session: Session) => (view: View) => void} Mount gives the function that draws */

const TICK_MS = 250;

/**
 * The control that had the focus has probably gone with the last phase.
 * @param {View} view
 */
function moveFocus(view) {
  if (view.you === null) return;
  const next = view.status === "playing" ? '#far [tabindex="0"]' : "#headline";
  find(next).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * @param {{ timed: Mount[], other: Mount[], notices?: LiveNotices }} extras timed ones are also
 *   redrawn as time passes
 */
export function startPage({ timed, other, notices }) {
  /** @type {View} */
  const first = JSON.parse(find("#view").textContent ?? "");
  const page = find("#game");
  const session = openSession(first, render);
  const paced = createPacer(first, render);
  const drawBattle = mountBattle(session);
  const timedParts = [mountSeeking, mountBanner, ...timed].map((mount) => mount(session));
  const parts = [
    ...[...other, mountCommitted, mountEndings, mountPhrases].map((mount) => mount(session)),
    mountNotices(session, notices),
    mountChallenge(session),
    mountTournament(session),
    mountCommentary(first),
    ...timedParts,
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
    if (entering) moveFocus(view);
  }

  render();
  setInterval(() => {
    const view = paced(session.state.view);
    for (const draw of timedParts) draw(view);
  }, TICK_MS);
}
