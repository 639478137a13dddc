/** @import { Shot } from "../../rules/view.js" */

/**
 * How one seat's shooting has gone. A streak is hits in a row.
 * @param {Shot[]} all
 * @param {number} seat
 */
export function tally(all, seat) {
  const shots = all.filter((shot) => shot.seat === seat);
  let [hits, streak, longestStreak] = [0, 0, 0];
  for (const { result } of shots) {
    streak = result === "miss" ? 0 : streak + 1;
    if (streak) hits += 1;
    longestStreak = Math.max(longestStreak, streak);
  }
  const sunk = shots.flatMap((shot) => shot.ship ?? []);
  return { shots, hits, streak, longestStreak, sunk };
}
