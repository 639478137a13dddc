// Where a game stands, for its viewer.

/** @import { View } from "./view.js" */

/** @typedef {"waiting" | "placing" | "ready" | "playing" | "finished"} Phase */

/**
 * The status, but "ready" for a viewer with no ships left to place.
 * @param {View} view
 * @returns {Phase}
 */
export const phaseOf = ({ status, seats, you }) =>
  status === "placing" && (you === null || seats[you].commitment) ? "ready" : status;

/**
 * Whether the seat on turn has just hit, and so fires again.
 * @param {View} view
 */
export const firesAgain = ({ status, awaiting, turn, shots }) =>
  status === "playing" && !awaiting && shots.at(-1)?.seat === turn;

/**
 * Whether the viewer has lost a game that now waits only for its winner's fleet.
 * @param {View} view
 */
export const hasLost = ({ status, decision, turn, you }) =>
  status === "playing" && decision?.winner === turn && you !== null && you !== turn;
