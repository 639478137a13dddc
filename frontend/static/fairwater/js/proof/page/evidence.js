// Turns what the reader hands over into records, each with the best receipt and keys at hand.

import { api } from "../../api.js";
import { gettext } from "../../i18n.js";
import { parseRecords } from "../documents.js";
import { Unreadable } from "../fields.js";
import { siteKeys } from "../site-keys.js";
import { withOwnReceipt } from "../verdict.js";

/** @typedef {{ data: unknown, reader: import("../summary.js").Reader }} Evidence */

const GAME_LINK =
  /^(?:(\S*?)\/(?:g\/|api\/v1\/games\/|verify\/?\?(?:\S*&)?game=))?([a-z0-9]{12,64})\/?(?:[?#&]\S*)?$/i;

/**
 * The record behind a link, with the receipt that this device kept for that game.
 * @type {(site: string | undefined, gameId: string) => Promise<Evidence>}
 */
async function fetchEvidence(site, gameId) {
  if (site && site.replace(/^https?:\/\//i, "").toLowerCase() !== location.host) {
    throw new Unreadable(
      gettext(
        "That game is on another site, and this page may talk only to its own. Download the proof from the game's page and choose that file here, or give the link to fairwater verify.",
      ),
    );
  }
  const [record, keys] = await Promise.all([api("GET", `games/${gameId}/`), siteKeys()]);
  if (record?.id !== gameId) {
    throw new Unreadable(gettext("The site did not answer with game %(id)s.", { id: gameId }));
  }
  return {
    data: withOwnReceipt(record, gameId),
    reader: { keys, firsthand: true, fromSite: true },
  };
}

/**
 * A file may be from another site, so it is held against this site's keys only if it uses one.
 * If it brings no receipt it is held against this device's.
 * @type {(record: any, keys: string[] | null) => Evidence}
 */
function fileEvidence(record, keys) {
  const firsthand = typeof record?.id === "string" && !record.receipt;
  const data = firsthand ? withOwnReceipt(record, record.id) : record;
  const signatures = [data?.signature, data?.receipt?.signed].flat();
  const ours = signatures.some(
    (each) => typeof each?.key === "string" && keys?.includes(each.key.toLowerCase()),
  );
  return { data, reader: { keys: ours ? keys : null, firsthand, fromSite: false } };
}

/**
 * @param {string} text a game's link, or any number of records
 * @returns {AsyncGenerator<Evidence>}
 */
export async function* evidenceIn(text) {
  if (!text.trim())
    throw new Unreadable(gettext("Paste a game's link or record, or choose a file."));
  const [, site, gameId] = GAME_LINK.exec(text.trim()) ?? [];
  if (gameId) {
    yield await fetchEvidence(site, gameId.toLowerCase());
    return;
  }
  const keys = await siteKeys();
  for (const record of parseRecords(text)) yield fileEvidence(record, keys);
}
