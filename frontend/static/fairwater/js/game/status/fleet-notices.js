// What a player must be told about their own fleet while the game is live.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { holdsFleet, sameShips } from "../../seat/outbox.js";
import { accusation } from "./violations.js";

/** @import { View } from "../../rules/view.js" */
/** @import { LiveNotices, Notice } from "./notices.js" */
/** @import { Saved } from "../../seat/outbox.js" */
/** @import { Sealed } from "../../seat/sealed-fleet.js" */
/** @import { Session } from "../../seat/session.js" */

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
    // A confirmation that came too late has another salt, but may have the same ships.
    if (locked.passedOver && !sameShips(locked.fleet, { ...locked.fleet, ...draft?.ships })) {
      return gettext(
        "Time ran out before your last change arrived, so your fleet was sealed as it stood earlier.",
      );
    }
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

/**
 * Why this device will not go on as it is.
 * @type {(session: Session, view: View, sealed: Sealed) => Notice | null}
 */
function stoppage(session, view, { violation, revealed }) {
  const accused = accusation(view, violation);
  const texts = accused ? [accused] : [];
  /** @type {Notice["action"]} */
  let action;
  if (session.isHalted() && !accused) {
    texts.push(gettext("Your fleet was revealed when this game ended, so it cannot go on."));
  } else if (violation && !view.decision && !revealed) {
    if (!accused) texts.push(gettext("The game has gone another way since it was restored."));
    texts.push(gettext("This device has stopped answering shots."));
    action = [gettext("Let the host answer"), () => find("#sealed").click()];
  }
  return texts.length ? { text: texts.join(" "), bad: Boolean(accused), action } : null;
}

/** @type {(session: Session, sealed: Sealed) => Notice} */
function unknownMoves(session, { shared }) {
  const text = shared
    ? gettext(
        "The game shows shots of yours that were fired elsewhere. If you fired them, this device can answer again.",
      )
    : gettext(
        "The game shows moves that were not made on this device, so it has stopped answering shots. If you did not make them on another, the host is cheating.",
      );
  return { text, bad: !shared, action: [gettext("I made them"), session.catchUp] };
}

/** @type {(session: Session) => Notice} */
function missingFleet({ storage, hasLostFleet }) {
  let text = gettext(
    "Your sealed fleet is in the browser where you placed it, and only that one can answer shots. To play here, press Sealed there and open the link that it gives.",
  );
  if (storage.status() !== "ready") {
    text = gettext(
      "This browser cannot read its storage, where a sealed fleet is kept. Trying again…",
    );
  } else if (hasLostFleet()) {
    text = gettext(
      "This browser has lost your sealed fleet: its storage was cleared, or had failed. Without the fleet’s link, it cannot answer shots.",
    );
  }
  const paste = () => /** @type {HTMLDialogElement} */ (find("#paste-dialog")).showModal();
  return { text, action: [gettext("Paste the link"), paste] };
}

/** @type {LiveNotices} */
export function* fleetNotices(session, view, you) {
  const saved = session.saved();
  const { sealed, sealing } = saved;
  const own = view.seats[you];
  const hidden = own.sealed && !own.fleet;

  const stopped = sealed && stoppage(session, view, sealed);
  if (stopped) yield stopped;
  else if (hidden && !holdsFleet(saved, view)) yield missingFleet(session);
  else if (hidden && sealed?.behind && !sealed.revealed) yield unknownMoves(session, sealed);

  if (!own.fleet && (sealed || sealing) && session.storage.status() === "failing") {
    const text = gettext(
      "This browser’s storage has failed, so keep this page open: your sealed fleet may not outlast it. Trying again…",
    );
    yield { text };
  }

  const text = !saved.readPlacementNotice && placementNews(saved, view, you);
  const read = () => session.save((saved) => ({ ...saved, readPlacementNotice: true }));
  if (text) yield { text, action: [gettext("OK"), read] };
}
