// The game page. Every part is redrawn from the one state whenever that changes.

import { find } from "../lib/dom.js";
import { seatOf, withOwnRun } from "../rules/own-pace.js";
import { phaseOf } from "../rules/phase.js";
import { openSession } from "../seat/session.js";
import { mountBattle } from "./battle/boards.js";
import { mountCommitted } from "./battle/committed.js";
import { createPacer } from "./battle/pacing.js";
import { mountPhrases } from "./battle/phrases.js";
import { mountResign } from "./battle/resign.js";
import { mountPostGame } from "./finished/post-game.js";
import { mountRematch } from "./finished/rematch.js";
import { mountTournament } from "./finished/tournament.js";
import { mountBanner } from "./status/banner.js";
import { mountCommentary } from "./status/commentary.js";
import { mountNotices } from "./status/notices.js";
import { mountSeen } from "./status/seen.js";
import { mountChallenge } from "./waiting/challenge.js";
import { mountSeeking } from "./waiting/seeking.js";

/** @import { View } from "../rules/view.js" */
/** @import { LiveNotices } from "./status/notices.js" */
/** @import { Session } from "../seat/session.js" */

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
    ...[...other, mountCommitted, mountResign, mountRematch, mountPhrases].map((mount) =>
      mount(session),
    ),
    mountNotices(session, notices),
    mountChallenge(session),
    mountSeen(session),
    mountTournament(session),
    mountCommentary(withOwnRun(first)),
    ...timedParts,
  ];
  /** @type {ReturnType<typeof mountPostGame> | undefined} */
  let replay;

  function render() {
    const view = withOwnRun(paced(session.viewWithOwnFleet()));
    const phase = phaseOf(view);
    const entering = page.dataset.phase && page.dataset.phase !== phase;
    page.dataset.phase = phase;
    page.classList.toggle("watching", seatOf(view) === null);
    if (phase === "finished") replay ??= mountPostGame(session.state.view, render);
    drawBattle({ ...view, shots: view.shots.slice(0, replay?.shots) }, replay?.overlays ?? []);
    for (const draw of parts) draw(view);
    if (entering) moveFocus(view);
  }

  render();
  setInterval(() => {
    const view = withOwnRun(paced(session.state.view));
    for (const draw of timedParts) draw(view);
  }, TICK_MS);
}
