// The page of a game that is not over yet.

import { startPage } from "./page.js";
import { mountAutoConfirm } from "./placement/auto-confirm.js";
import { mountPlacement } from "./placement/placement.js";
import { mountSealing } from "./placement/sealing-controls.js";
import { mountBackground } from "./status/background.js";
import { fleetNotices } from "./status/fleet-notices.js";
import { mountTheirMove } from "./status/their-move.js";
import { mountEmptySeat } from "./waiting/empty-seat.js";
import { mountLeftFleet } from "./waiting/left-fleet.js";

startPage({
  timed: [mountEmptySeat],
  other: [
    mountPlacement,
    mountSealing,
    mountAutoConfirm,
    mountBackground,
    mountLeftFleet,
    mountTheirMove,
  ],
  notices: fleetNotices,
});
