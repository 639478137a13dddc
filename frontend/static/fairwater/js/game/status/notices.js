// What the player must be told beyond the state of play. Notices sit between the banner and the
// boards, and none goes away while a finger might be on its way to a square.

import { find, html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { named } from "../../lib/words.js";
import { accusation } from "./violations.js";

/** @import { View } from "../../rules/view.js" */
/** @import { Session } from "../../seat/session.js" */

/** @typedef {{ text: string, bad?: boolean, action?: [label: string, run: () => void] }} Notice */
/** @typedef {(session: Session, view: View, you: number) => Iterable<Notice>} LiveNotices */

/** @type {(session: Session, view: View) => Notice} */
function restored(session, { you, status, decision }) {
  const text = gettext(
    "This game was restored from a backup. It may have lost moves, and is unrated.",
  );
  const mayCallOff = you !== null && status !== "finished" && !decision;
  return { text, action: mayCallOff ? [gettext("Call it off"), session.callOff] : undefined };
}

/** @type {(view: View) => Iterable<Notice>} */
function* unrevealedFleets(view) {
  for (const [seat, { commitment, fleet }] of view.seats.entries()) {
    if (!commitment || fleet || seat === view.you || view.first === null) continue;
    const text = gettext(
      "%(name)s’s sealed fleet was never revealed, so the replay shows only the ships that sank.",
      named(view, seat),
    );
    yield { text };
  }
}

/** @param {Notice} notice */
const keyOf = ({ text, action }) => `${text} ${action?.[0]}`;

/**
 * @param {Session} session
 * @param {LiveNotices} [liveNotices] for a player, until the game is over
 * @returns {() => void}
 */
export function mountNotices(session, liveNotices) {
  const { state, storage } = session;
  /** @type {{ reason: string, detail: string } | null} */
  const endedSignIn = JSON.parse(find("#ended-sign-in").textContent ?? "");
  /** @type {Map<string, HTMLElement>} Kept while they apply, so that each is read out once. */
  const shown = new Map();

  /** @type {(view: View) => Iterable<Notice>} */
  function* lostSeat(view) {
    const signIn = () => location.assign(`/account?next=${location.pathname}`);
    /** @type {Notice["action"]} */
    const action = [gettext("Sign in"), signIn];
    const hadSeat = [0, 1]
      .map(storage.written)
      .some((saved) => Object.keys(saved).length && !saved.visiting);
    if (endedSignIn) {
      const mayReturn = endedSignIn.reason === "signed_out";
      yield { text: endedSignIn.detail, bad: true, action: mayReturn ? action : undefined };
    } else if (hadSeat && view.status !== "finished" && view.status !== "waiting") {
      const text = gettext(
        "You are only watching. To play, sign in as the player who has the seat.",
      );
      yield { text, bad: true, action };
    }
  }

  /** @type {(view: View) => Iterable<Notice>} */
  function* notices(view) {
    const problem = session.hostProblem();
    if (view.restored) yield restored(session, view);
    if (view.you === null) {
      yield* lostSeat(view);
    } else if (view.status === "finished") {
      const text = accusation(view, session.saved().sealed?.violation);
      if (text) yield { text, bad: true };
    } else if (liveNotices && storage.status() !== "loading") {
      yield* liveNotices(session, view, view.you);
    }
    if (problem && !problem.restored) yield { text: problem.text, bad: true };
    if (view.status === "finished") yield* unrevealedFleets(view);
    for (const text of state.notices) {
      const read = () => {
        state.notices = state.notices.filter((each) => each !== text);
        draw();
      };
      yield { text, action: [gettext("OK"), read] };
    }
  }

  /** @param {Notice} notice */
  function add(notice) {
    const { text, bad, action } = notice;
    const element = html("div", { class: bad ? "notice bad" : "notice" }, html("p", {}, text));
    if (action) {
      const button = html("button", { type: "button" }, action[0]);
      button.addEventListener("click", () => {
        find("#headline").focus({ preventScroll: true }); // the button is about to go
        action[1]();
      });
      element.append(button);
    }
    shown.set(keyOf(notice), element);
    find("#notices").append(element);
  }

  function draw() {
    const current = [...notices(state.view)];
    for (const [key, element] of shown) {
      if (current.some((notice) => keyOf(notice) === key)) continue;
      element.remove();
      shown.delete(key);
    }
    for (const notice of current) if (!shown.has(keyOf(notice))) add(notice);
  }

  return draw;
}
