// A game at each seat's own pace, as its player sees it: one run of shots, due or not.

import { rulesetOf, shipsOf } from "./rulesets.js";

/** @import { Shot, View } from "./view.js" */

/** @param {Pick<View, "rules">} view */
export const isOwnPace = ({ rules }) => rules.pace === "own";

/**
 * Whether this is a stranger's fleet, against which the viewer may place ships before sitting down.
 * @param {View} view
 */
export const isOffered = (view) =>
  view.status === "waiting" &&
  view.you === null &&
  view.public &&
  isOwnPace(view) &&
  Boolean(view.seats[0].commitment);

/**
 * The seat that the viewer has, or is placing ships for.
 * @param {View} view
 */
export const seatOf = (view) => (isOffered(view) ? 1 : view.you);

/** @type {(view: View, seat: number) => Shot[]} they have no number yet */
const ahead = ({ seats }, seat) =>
  (seats[seat].ahead ?? []).map((shot) => ({ ...shot, n: 0, seat }));

/** @type {(view: View, seat: number) => Shot[]} as much of it as the viewer may see */
export const runOf = (view, seat) => [
  ...view.shots.filter((shot) => shot.seat === seat),
  ...ahead(view, seat),
];

/** @type {(view: View, seat: number) => boolean} */
export const hasSunkAll = (view, seat) =>
  runOf(view, seat).filter(({ ship }) => ship).length === shipsOf(rulesetOf(view)).length;

/**
 * The game to draw: a player's shots ahead are shown, and it is their turn until they have no more.
 * @type {(view: View) => View}
 */
export function withOwnRun(view) {
  const { you } = view;
  if (you === null || view.status !== "playing" || !isOwnPace(view)) return view;
  return {
    ...view,
    seats: [
      { ...view.seats[0], ahead: [] },
      { ...view.seats[1], ahead: [] },
    ],
    shots: [...view.shots, ...ahead(view, you)],
    turn: hasSunkAll(view, you) ? 1 - you : you,
  };
}
