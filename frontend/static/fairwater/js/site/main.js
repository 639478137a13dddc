// Runs on every page, so it only decides what else to load. For most visitors that is nothing.

import { recall, remember } from "../lib/preferences.js";
import { letAnnouncementBeHidden } from "../lib/site-announcement.js";
import { listSealedGame, sealedGames } from "../seat/sealed-games.js";

/** Release 1.1 kept no list. A browser that has played has at least a receipt in `localStorage`. */
async function listOlderGames() {
  if (recall("sealed-games-listed") || !localStorage.length) return;
  const { unrevealedGames } = await import("../seat/saved-game.js");
  for (const gameId of await unrevealedGames()) listSealedGame(gameId, true);
  remember("sealed-games-listed", "yes");
}

letAnnouncementBeHidden();
if (document.querySelector("#needs-you[data-follow]")) {
  import("../lobby/needs-you.js").then(({ followOwnGames }) => followOwnGames());
}
if (recall("push") && ["missing", "nobody"].includes(document.body.dataset.push ?? "")) {
  import("../lib/push.js").then(({ catchUp }) => catchUp()).catch(() => {}); // until the next page
}

// A winner whose game was decided while they were away must still reveal.
await listOlderGames().catch(() => {}); // without storage there is no fleet, until the next page
// A game's own page sees to its fleet.
const waiting = sealedGames().filter((gameId) => location.pathname !== `/g/${gameId}`);
if (waiting.length) import("./reveal.js").then(({ watch }) => waiting.forEach(watch));
