// The lines that are hashed. Stored games depend on every character of them.

import { fleetLine } from "./fleet.js";

/** @import { Ruleset } from "./rulesets.js" */
/** @import { Fleet, Remembered } from "./view.js" */

/** @type {(gameId: string, seat: number, fleet: Fleet, salt: string, ruleset?: Ruleset) => string} */
export const fleetText = (gameId, seat, fleet, salt, ruleset) =>
  `fairwater/1 fleet ${gameId} ${seat} ${fleetLine(fleet, ruleset)} ${salt}`;

/** @type {(gameId: string, bot: string | null, seed: string) => string} */
export const seedText = (gameId, bot, seed) => `fairwater/1 seed ${gameId} ${bot ?? "-"} ${seed}`;

/** @type {(seed: string, commitment0: string, commitment1: string) => string} */
export const tossText = (seed, commitment0, commitment1) =>
  `fairwater/1 first ${seed} ${commitment0} ${commitment1}`;

/**
 * A bot that remembers adds its player's commitment, which the host lacks when it picks the seed.
 * @type {(seed: string, shot: number, commitment?: string | null) => string}
 */
export const botText = (seed, shot, commitment) =>
  `fairwater/1 bot ${seed} ${shot}${commitment ? ` ${commitment}` : ""}`;

/**
 * Its hash is the seed of a bot that remembers.
 * @type {(gameId: string, memory: Remembered[], botSalt: string, ruleset: Ruleset) => string}
 */
export function memoryText(gameId, memory, botSalt, ruleset) {
  const entries = memory.map(({ game, fleet }) => `${game ?? "-"}:${fleetLine(fleet, ruleset)}`);
  return `fairwater/1 memory ${gameId} ${entries.join(";") || "-"} ${botSalt}`;
}

/** @param {string} seed */
export const hostSaltText = (seed) => `fairwater/1 salt ${seed}`;

/** @type {(date: string, fleet: Fleet, salt: string) => string} */
export const dailyText = (date, fleet, salt) =>
  `fairwater/1 daily ${date} ${fleetLine(fleet)} ${salt}`;

/** @type {(date: string, fleet: Fleet) => string} */
export const dailySeedText = (date, fleet) => `fairwater/1 daily-seed ${date} ${fleetLine(fleet)}`;

export const newSalt = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
