// Turns what the reader hands over into records, each with the best receipt at hand.

import { api } from "../../api.js";
import { parseRecords } from "../documents.js";
import { Unreadable } from "../record.js";
import { withOwnReceipt } from "../verdict.js";

const GAME_LINK = /^(?:(\S*?)\/(?:g|api\/v1\/games)\/)?([a-z0-9]{12,64})\/?(?:[?#]\S*)?$/i;

/**
 * The record behind a link, with the receipt that this device kept for that game.
 * @param {string | undefined} site
 * @param {string} gameId
 */
async function fetchEvidence(site, gameId) {
  if (site && site.replace(/^https?:\/\//i, "").toLowerCase() !== location.host) {
    throw new Unreadable(
      "That game is on another site, and this page may talk only to its own. Download the proof " +
        "from the game's page and choose that file here, or give the link to fairwater verify.",
    );
  }
  const record = await api("GET", `games/${gameId}/`);
  if (record?.id !== gameId) throw new Unreadable(`The site did not answer with game ${gameId}.`);
  return withOwnReceipt(record, gameId);
}

/**
 * A record that brings no receipt is held against this device's, if it has one.
 * @param {any} record
 */
const witnessed = (record) =>
  typeof record?.id === "string" && !record.receipt ? withOwnReceipt(record, record.id) : record;

/**
 * @param {string} text a game's link, or any number of records
 * @returns {AsyncGenerator<unknown>}
 */
export async function* recordsIn(text) {
  if (!text.trim()) throw new Unreadable("Paste a game's link or record, or choose a file.");
  const [, site, gameId] = GAME_LINK.exec(text.trim()) ?? [];
  if (gameId) {
    yield await fetchEvidence(site, gameId.toLowerCase());
    return;
  }
  for (const record of parseRecords(text)) yield witnessed(record);
}
