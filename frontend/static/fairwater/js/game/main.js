// The page of a game that is not over yet.

import { mountAutoConfirm } from "./auto-confirm.js";
import { mountBackground } from "./background.js";
import { fleetNotices } from "./fleet-notices.js";
import { mountLobby } from "./lobby.js";
import { startPage } from "./page.js";
import { mountPlacement } from "./placement.js";
import { mountSealing } from "./sealing.js";

startPage({
  timed: [mountLobby],
  other: [mountPlacement, mountSealing, mountAutoConfirm, mountBackground],
  notices: fleetNotices,
});
