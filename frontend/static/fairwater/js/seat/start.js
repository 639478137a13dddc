// Getting into a game.

import { api } from "../lib/api.js";
import { ensurePlayer } from "../lib/player.js";
import { openReceipt } from "../proof/receipt.js";

/** @import { Rules, View } from "../rules/view.js" */

/** @type {Promise<unknown>} */
let introduction = Promise.resolve();

/**
 * Become a guest if need be, under the name in the field if it has been changed.
 * @param {HTMLInputElement} nameField
 */
export function introduce(nameField) {
  async function send() {
    const name = nameField.value.trim();
    const body = name && name !== nameField.defaultValue ? { name } : {};
    await ensurePlayer(body, "player" in nameField.dataset);
    nameField.dataset.player = "";
    nameField.defaultValue = name;
  }
  // One at a time: two calls without a cookie would make two guests.
  introduction = introduction.then(send, send);
  return introduction;
}

/**
 * Friends forgive a clock. A bot is always there, so against one your own pace is no clock at all.
 * @type {(opponent: string, rules: Partial<Rules>) => Partial<Rules>}
 */
function rulesAgainst(opponent, rules) {
  if (rules.pace !== "own") return opponent === "friend" ? { ...rules, claim: true } : rules;
  if (opponent === "friend" || opponent === "anyone") return rules;
  return { ruleset: rules.ruleset, placement_seconds: null, turn_seconds: null };
}

/**
 * @param {string} opponent a bot's level, "friend" or "anyone"
 * @param {Partial<Rules>} rules
 * @returns {Promise<View>}
 */
export async function createGame(opponent, rules) {
  const view = await api("POST", "games/", { opponent, ...rulesAgainst(opponent, rules) });
  await openReceipt(view.id).saw(view);
  return view;
}

/** @type {(opponent: string, rules: Partial<Rules>) => Promise<void>} */
export async function startGame(opponent, rules) {
  location.assign(`/g/${(await createGame(opponent, rules)).id}`);
}
