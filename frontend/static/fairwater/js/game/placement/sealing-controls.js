// The controls of a sealed fleet: choosing it, carrying it to another device, and handing it over.

import { announce } from "../../lib/announce.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyOnClick, showQrCode } from "../../lib/share-link.js";
import { rulesetOf } from "../../rules/rulesets.js";
import { FLEET_PREFIX, fleetFragment, parseFleetFragment } from "../../seat/fleet-link.js";
import { holdsFleet } from "../../seat/outbox.js";
import { digestOf, share } from "../../seat/sealed-fleet.js";

/** @import { Session } from "../../seat/session.js" */

/** @param {Session} session */
function mountChoice(session) {
  /** @type {HTMLInputElement} */
  const choice = find("#seal");
  choice.addEventListener("change", () => {
    if (choice.checked && Object.keys(session.draft()).length) {
      session.addNotice(
        gettext("The host had seen those ships, so the board was cleared for sealing."),
      );
    }
    session.chooseSealing(choice.checked);
  });
  return () => {
    const { on, possible } = session.sealing();
    choice.checked = on;
    choice.disabled = session.isLocked();
    find("#seal-choice").hidden = !possible;
    find("#seal-impossible").hidden = possible;
  };
}

/** @type {(session: Session, link: string) => void} */
function importFromLink(session, link) {
  const fragment = link.replace(/\s/g, "").replace(/^[^#]*/, "");
  const carried = parseFleetFragment(fragment, rulesetOf(session.state.view));
  session.addNotice(
    carried && session.importFleet(carried)
      ? gettext("Your sealed fleet is now on this device too.")
      : gettext(
          "That link does not match this game as the host shows it. Make a new link, and copy all of it.",
        ),
  );
}

/** @param {Session} session */
function importFromAddress(session) {
  const { hash, pathname } = location;
  if (!hash.toLowerCase().startsWith(FLEET_PREFIX)) return;
  history.replaceState(null, "", pathname); // or it would be shared along with the game
  importFromLink(session, hash);
}

/**
 * An installed app has no address bar, and on an iPhone a link opens in the browser.
 * @param {Session} session
 */
function mountPaste(session) {
  /** @type {HTMLInputElement} */
  const field = find("#pasted-link");
  find("#paste-form").addEventListener("submit", () => {
    importFromLink(session, field.value);
    field.value = "";
  });
}

/** @param {Session} session */
function mountDialog(session) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#sealed-dialog");
  const [link, code] = [find("#fleet-link"), find("#fleet-qr")];

  /** @param {boolean} shown */
  function showLink(shown) {
    find("#carry").hidden = shown;
    find("#carried").hidden = !shown;
  }

  find("#sealed").addEventListener("click", () => {
    showLink(false);
    dialog.showModal();
  });
  copyOnClick(find("#copy-fleet-link"), link);
  find("#carry").addEventListener("click", () => {
    const { locked, sealed } = session.saved();
    if (!(locked && sealed)) return;
    session.save((saved) => ({ ...saved, sealed: saved.sealed && share(saved.sealed) }));
    // The last answer may not have reached the host yet.
    const shots = sealed.shots.slice(0, session.state.view.shots.length);
    const followed = { seat: sealed.seat, count: shots.length, digest: digestOf(shots) };
    const fragment = fleetFragment({ ...locked, ...followed }, sealed.ruleset);
    const address = location.origin + location.pathname + fragment;
    setText(link, address);
    showLink(true);
    find("#copy-fleet-link").focus();
    showQrCode(code, address, gettext("QR code of the link"));
  });
  find("#hand-over").addEventListener("click", () => {
    session.handOver();
    announce(gettext("Your fleet is being handed to the host."));
  });

  return () => {
    const { view } = session.state;
    const saved = session.saved();
    const isSealed =
      view.status !== "finished" &&
      holdsFleet(saved, view) &&
      Boolean(saved.sealed && !saved.sealed.revealed) &&
      !view.seats[view.you ?? 0].fleet;
    find("#sealed").hidden = !isSealed;
    if (!isSealed) dialog.close();
  };
}

/**
 * @param {Session} session
 * @returns {() => void}
 */
export function mountSealing(session) {
  const parts = [mountChoice(session), mountDialog(session)];
  mountPaste(session);
  importFromAddress(session);
  addEventListener("hashchange", () => importFromAddress(session));
  return () => {
    for (const draw of parts) draw();
  };
}
