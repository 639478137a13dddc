// What a view states that can never change afterwards, as the lines that a receipt keeps.
// Stored receipts depend on every character. A view comes from a server that may be lying, so
// whatever it holds is written down, and judged later.

import { SHIPS } from "../rules/fleet.js";

/** @import { Fleet, Shot, View } from "../rules/view.js" */

/** @param {unknown[]} values */
export const words = (...values) => values.map((value) => value ?? "-").join(" ");

/** @param {Partial<Fleet>} ships */
export const positions = (ships) => SHIPS.map((ship) => words(ships[ship])).join(",");

/** @param {Shot} shot */
export const answerOf = ({ result, ship, position }) =>
  [result, ship, position].filter(Boolean).join(" ");

/**
 * @param {Pick<View, "id" | "status" | "rules" | "seats" | "seed_commitment" | "first" | "shots"
 *   | "ending" | "winner">} view
 * @returns {[subject: string, value: string][]}
 */
export function claims(view) {
  const { status, rules, shots } = view;
  const started = status !== "waiting" && status !== "placing";
  /** @type {[string, string][]} */
  const stated = [];
  /** @type {(subject: string, ...values: unknown[]) => void} */
  const state = (subject, ...values) => stated.push([subject, words(...values)]);

  state("game", view.id);
  state("rules", rules?.placement_seconds, rules?.turn_seconds);
  for (const number of [0, 1]) {
    const { player, bot, commitment, fleet, salt } = view.seats?.[number] ?? {};
    const seat = `seat ${number}'s`;
    if (bot) state(`${seat} holder`, "bot", bot);
    else if (player || status !== "waiting") state(`${seat} holder`, "player", player?.id);
    // A commitment that is due and absent is written down too, so that it cannot turn up later.
    if (commitment || bot || started) state(`${seat} commitment`, commitment);
    if (fleet) state(`${seat} fleet`, positions(fleet), salt);
  }
  state("seed commitment", view.seed_commitment);
  if (started) state("first shooter", view.first);
  for (const shot of shots) state(`shot ${shot.n}`, shot.seat, shot.square, answerOf(shot));
  if (status === "finished") state("ending", view.ending, view.winner, shots.length);
  return stated;
}
