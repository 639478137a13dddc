// Turns what the reader hands over into records, each with the best receipt and keys at hand.

import { ApiError, api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { parseRecords } from "../proof/documents.js";
import { Field, Unreadable } from "../proof/fields.js";
import { canCheckSignatures } from "../proof/signing.js";
import { siteKeys } from "../proof/site-keys.js";
import { withOwnReceipt } from "../proof/verdict.js";

/** @typedef {{ data: unknown, reader: import("../proof/summary.js").Reader }} Evidence */

/** @import { View } from "../proof/lines.js" */

const MAX_NEEDLESS_REQUESTS = 20; // for games that are not here, or that a signature settles

const LONGEST_LINK = 2000;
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
 * Looks up this site's own records for one file. A long one does not cost a request a game,
 * unless that is the only way to check it.
 * @param {boolean} canCheck whether this browser checks signatures
 */
function siteRecords(canCheck) {
  /** @type {Map<string, View | null>} */
  const asked = new Map();
  let [missing, settled] = [0, 0];
  /** @type {(gameId: string, signedHere: boolean) => Promise<View | null>} */
  return async (gameId, signedHere) => {
    if (asked.has(gameId)) return asked.get(gameId) ?? null;
    const needless = signedHere && canCheck ? settled++ : missing;
    if (needless >= MAX_NEEDLESS_REQUESTS) return null;
    const own = await api("GET", `games/${gameId}/`).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      missing++;
      return null;
    });
    asked.set(gameId, own);
    return own;
  };
}

/**
 * A file may be from another site, so it is held against this site's keys only if it uses one, or
 * is a signed record of a game that was played here. If it brings no receipt it is held against
 * this device's.
 * @param {any} record
 * @param {string[] | null} keys
 * @param {ReturnType<typeof siteRecords>} lookUp
 * @returns {Promise<Evidence>}
 */
async function fileEvidence(record, keys, lookUp) {
  const gameId = new Field(record?.id, "").tidied;
  const firsthand = Boolean(gameId) && !record.receipt;
  const data = firsthand ? withOwnReceipt(record, gameId) : record;
  const signedHere = [data?.signature, data?.receipt?.signed]
    .flat()
    .some((each) => keys?.includes(new Field(each?.key, "").tidied));
  const own = /^[a-z0-9]{12,64}$/.test(gameId) ? await lookUp(gameId, signedHere) : null;
  const ours = signedHere || (own && data.signature);
  return { data, reader: { keys: ours ? keys : null, own, firsthand, fromSite: false } };
}

/**
 * @param {string} text a game's link, or any number of records
 * @returns {AsyncGenerator<Evidence>}
 */
export async function* evidenceIn(text) {
  if (!text.trim())
    throw new Unreadable(gettext("Paste a game's link or record, or choose a file."));
  const [, site, gameId] = (text.length <= LONGEST_LINK && GAME_LINK.exec(text.trim())) || [];
  if (gameId) {
    yield await fetchEvidence(site, gameId.toLowerCase());
    return;
  }
  const keys = await siteKeys();
  const lookUp = siteRecords(await canCheckSignatures());
  for (const record of parseRecords(text)) yield await fileEvidence(record, keys, lookUp);
}
