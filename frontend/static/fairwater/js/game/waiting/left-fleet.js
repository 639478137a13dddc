// Playing a fleet that a stranger has left. The visitor places ships first and takes the seat after,
// so that nobody holds a fleet and goes.

import { find, setText } from "../../lib/dom.js";
import { guarded, leaveFor } from "../../lib/forms.js";
import { gettext } from "../../lib/i18n.js";
import { isOffered } from "../../rules/own-pace.js";
import { carryShips } from "../../seat/placing.js";
import { createGame, introduce } from "../../seat/start.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

const RETRY_MS = 3000;

/**
 * @param {Session} session
 * @returns {(view: View) => void}
 */
export function mountLeftFleet(session) {
  const { state, storage } = session;
  const panel = find("#fleet-gone");
  const placed = () => storage.expected(1);
  let asked = false;
  let refusal = "";

  async function sitDown() {
    asked = true;
    try {
      await introduce(find("#name"));
      await session.join();
    } catch (error) {
      const { code, message } = /** @type {import("../../lib/api.js").ApiError} */ (error);
      if (code === "unavailable") setTimeout(tryAgain, RETRY_MS);
      else refusal = message;
      draw(state.view);
    }
  }

  function tryAgain() {
    asked = false;
    draw(state.view);
  }

  async function playAnother() {
    await introduce(find("#name"));
    const next = await createGame("anyone", { ruleset: state.view.rules.ruleset, pace: "own" });
    await carryShips(placed(), next);
    await leaveFor(`/g/${next.id}`);
  }

  /** @param {View} view */
  function draw(view) {
    const offered = isOffered(view);
    if (offered && !placed().visiting) session.save((saved) => ({ ...saved, visiting: true }));
    if (offered && session.saved().locked && !asked) sitDown();
    const gone = view.you === null && view.status !== "waiting" && placed().visiting;
    panel.hidden = !(gone || (offered && refusal));
    const why = gone ? gettext("That fleet has been taken or withdrawn.") : refusal;
    const kept = gettext("Your ships can meet the next opponent instead.");
    setText(find("p", panel), panel.hidden ? "" : `${why} ${kept}`);
  }

  find("button", panel).addEventListener("click", guarded(find(".bad", panel), playAnother));
  return draw;
}
