// Where a game stands, for its viewer.

import { isOwnPace, seatOf } from "./own-pace.js";

/** @import { View } from "./view.js" */

/** @typedef {"waiting" | "placing" | "ready" | "playing" | "finished"} Phase */

/**
 * The status, but "ready" for a viewer with no ships left to place. At their own pace, they place
 * them while the other seat is still free.
 * @param {View} view
 * @returns {Phase}
 */
export function phaseOf(view) {
  const [{ status, seats }, seat] = [view, seatOf(view)];
  const toPlace = seat !== null && !seats[seat].commitment;
  if (status === "waiting" && toPlace && isOwnPace(view)) return "placing";
  return status === "placing" && !toPlace ? "ready" : status;
}

/**
 * Whether the seat on turn has just hit, and so fires again.
 * @param {View} view
 */
export const firesAgain = ({ status, awaiting, turn, shots, rules }) =>
  status === "playing" && !awaiting && shots.at(-1)?.seat === turn && !isOwnPace({ rules });

/**
 * Whether the viewer's opponent, a friend, has let their clock run out.
 * @param {View} view
 */
export const mayClaim = ({ overdue, turn, you }) =>
  Boolean(overdue) && you !== null && you !== turn;

/**
 * Whether the viewer has lost a game that now waits only for its winner's fleet.
 * @param {View} view
 */
export const hasLost = ({ status, decision, turn, you }) =>
  status === "playing" && decision?.winner === turn && you !== null && you !== turn;
