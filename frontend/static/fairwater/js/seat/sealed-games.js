// The games in which this device holds a fleet that it may yet have to reveal. Every page reads
// this list, so it is kept where that costs least. It holds nothing secret.

import { recall, remember } from "../lib/preferences.js";

const NAME = "sealed-games";

export const sealedGames = () => recall(NAME)?.split(" ").filter(Boolean) ?? [];

/** @type {(gameId: string, listed: boolean) => void} */
export function listSealedGame(gameId, listed) {
  const games = sealedGames();
  if (games.includes(gameId) === listed) return;
  remember(NAME, (listed ? [...games, gameId] : games.filter((id) => id !== gameId)).join(" "));
}
