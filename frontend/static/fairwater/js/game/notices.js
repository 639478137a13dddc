// What the player must be told beyond the state of play. Notices sit between the banner and the
// boards, and none goes away while a finger might be on its way to a square.

import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { holdsFleet, sameShips } from "./outbox.js";
import { named } from "./words.js";

/** @import { View } from "../rules/view.js" */
/** @import { Saved } from "./outbox.js" */
/** @import { Violation } from "./sealed.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{ text: string, bad?: boolean, action?: [label: string, run: () => void] }} Notice */

/** @type {Record<Violation, () => string>} */
const VIOLATIONS = {
  changed: () => gettext("The host has changed a move that was already made."),
  two_squares: () => gettext("The host asked about two squares for one shot."),
  out_of_turn: () => gettext("The host asked about a square out of turn."),
  bad_square: () => gettext("The host asked about a square that cannot be fired at."),
  unsigned_ending: () => gettext("The host asked for your fleet without signing an ending."),
  played_on: () =>
    gettext("The host ended the game to see your fleet, and then played on. This device will not."),
};

/**
 * What the placement clock did, or why the fleet in play is not the one confirmed here.
 * @type {(saved: Saved, view: View, you: number) => string}
 */
function placementNews(saved, view, you) {
  const { draft, locked, sealed, sealing } = saved;
  const own = view.seats[you];
  if (!own.commitment) return "";
  if (holdsFleet(saved, view)) {
    if (!locked?.byClock) return "";
    const news = sealed
      ? gettext("Time ran out, so this page placed any missing ships and sealed your fleet.")
      : gettext("Time ran out, so this page placed any missing ships and locked your fleet.");
    if (sameShips(locked.fleet, { ...locked.fleet, ...draft?.ships })) return news;
    return `${news} ${gettext("To make room, it moved at least one that you had placed.")}`;
  }
  if (own.sealed) return ""; // on another device
  if (own.placed_by === "timer" && sealing) {
    return gettext(
      "Time ran out before your fleet was sealed, so your ships were placed at random. This fleet is open: the host can see it.",
    );
  }
  if (own.placed_by === "timer") {
    return locked
      ? gettext(
          "Time ran out before your confirmation arrived, so your fleet was finished at random.",
        )
      : gettext("Time ran out, so your fleet was finished at random.");
  }
  if (!locked) return "";
  return own.fleet && sameShips(own.fleet, locked.fleet)
    ? gettext("Your ships were locked where you put them before this confirmation arrived.")
    : gettext(
        "The clock or another device locked your fleet before this confirmation arrived, so these are not the ships you confirmed here. The host can see them.",
      );
}

/** @type {(session: Session, view: View, you: number) => Iterable<Notice>} */
function* fleetNotices(session, view, you) {
  const saved = session.saved();
  const { sealed } = saved;
  const live = view.status !== "finished";
  const hidden = live && view.seats[you].sealed && !view.seats[you].fleet;

  if (sealed?.violation) {
    const texts = [VIOLATIONS[sealed.violation]()];
    if (live && !sealed.revealed) texts.push(gettext("This device has stopped answering shots."));
    yield { text: texts.join(" "), bad: true };
  } else if (hidden && sealed?.behind) {
    const text = gettext(
      "The game shows moves that were not made on this device, so it has stopped answering shots. If you did not make them on another, the host is cheating.",
    );
    yield { text, bad: true, action: [gettext("I made them"), session.catchUp] };
  } else if (hidden && !holdsFleet(saved, view)) {
    const text = gettext(
      "Your sealed fleet is in the browser where you placed it, and only that one can answer shots. To play here, press Sealed there and open the link that it gives.",
    );
    yield { text, bad: true };
  }

  const text = live && !saved.readPlacementNotice && placementNews(saved, view, you);
  const read = () => session.save((saved) => ({ ...saved, readPlacementNotice: true }));
  if (text) yield { text, action: [gettext("OK"), read] };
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

/**
 * @param {Session} session
 * @returns {() => void}
 */
export function mountNotices(session) {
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
    const hadSeat = [0, 1].some((seat) => Object.keys(storage.written(seat)).length);
    if (endedSignIn) {
      const mayReturn = endedSignIn.reason === "signed_out";
      yield { text: endedSignIn.detail, bad: true, action: mayReturn ? action : undefined };
    } else if (hadSeat && view.status !== "finished") {
      const text = gettext(
        "You are only watching. To play, sign in as the player who has the seat.",
      );
      yield { text, bad: true, action };
    }
  }

  /** @type {(view: View) => Iterable<Notice>} */
  function* notices(view) {
    const problem = session.hostProblem();
    if (view.you === null) yield* lostSeat(view);
    else if (storage.status() !== "loading") yield* fleetNotices(session, view, view.you);
    if (problem) yield { text: problem, bad: true };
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
  function add({ text, bad, action }) {
    const element = html("div", { class: bad ? "notice bad" : "notice" }, html("p", {}, text));
    if (action) {
      const button = html("button", { type: "button" }, action[0]);
      button.addEventListener("click", () => {
        find("#headline").focus({ preventScroll: true }); // the button is about to go
        action[1]();
      });
      element.append(button);
    }
    shown.set(text, element);
    find("#notices").append(element);
  }

  function draw() {
    const current = [...notices(state.view)];
    for (const [text, element] of shown) {
      if (current.some((notice) => notice.text === text)) continue;
      element.remove();
      shown.delete(text);
    }
    for (const notice of current) if (!shown.has(notice.text)) add(notice);
  }

  return draw;
}
