// What a view states, as `SUBJECT: VALUE` lines. Receipts and signatures depend on every character.
// A view may come from a server that lies, so whatever it holds is written down, and judged later.

import { CLASSIC, rulesetOf, shipsOf } from "../rules/rulesets.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Fleet, Shot } from "../rules/view.js" */
/** @typedef {Record<string, any>} View a view, or a record as the audit has read it */

/** @type {(subject: string, ...values: unknown[]) => string} */
export const line = (subject, ...values) =>
  `${subject}: ${values.map((value) => value ?? "-").join(" ")}`;

/** @type {(text: string) => [subject: string, value: string]} */
export function split(text) {
  const [subject, ...rest] = text.split(": ");
  return [subject, rest.join(": ")];
}

/**
 * A line as a verifier reads it, which is safe to show anywhere.
 * @param {string} text
 */
export const printable = (text) => text.replace(/[^ -~]/gu, "?").slice(0, 200);

/**
 * A fleet line, with "-" for a ship that is not placed.
 * @type {(fleet: Partial<Fleet>, ruleset: Ruleset) => string}
 */
export const positions = (fleet, ruleset) =>
  shipsOf(ruleset)
    .map((ship) => fleet[ship] ?? "-")
    .join(",");

/** @param {Pick<Shot, "result" | "ship" | "position">} shot */
export const answerOf = ({ result, ship, position }) =>
  [result, ship, position].filter(Boolean).join(" ");

/** @param {Shot} shot */
const shotLine = (shot) => line(`shot ${shot.n}`, shot.seat, shot.square, answerOf(shot));

/** @param {View} shot */
const aimLine = (shot) => line(`aim ${shot.n}`, shot.seat, shot.square);

/**
 * What the signature of a `shot` or `fired` frame covers.
 * @param {View} frame
 */
export const eventLine = (frame) => (frame.shot ? shotLine(frame.shot) : aimLine(frame));

/** @param {View} view */
export const hasOwnPace = ({ rules }) => (rules?.pace ?? "live") !== "live";

/**
 * One seat's shots, in the order in which it fired them.
 * @type {(view: View, seat: number, ahead?: boolean) => Shot[]}
 */
export const runOf = ({ shots, seats }, seat, ahead = true) => [
  ...shots.filter((/** @type {Shot} */ shot) => shot.seat === seat),
  ...((ahead && seats?.[seat]?.ahead) || []),
];

/**
 * A shot's place in its run is known as it is fired, though its `n` is not.
 * @type {(seat: number, run: Shot[]) => string[]}
 */
const runLines = (seat, run) =>
  run.map((shot, index) => line(`seat ${seat}'s run ${index + 1}`, shot.square, answerOf(shot)));

/**
 * What `ahead_signature` covers: the viewer's whole run, while some of it is a secret.
 * @param {View} view
 */
export function aheadLines(view) {
  const { you, status, seats } = view;
  return status !== "finished" && seats?.[you]?.ahead?.length
    ? runLines(you, runOf(view, you))
    : [];
}

/**
 * What every viewer is shown, and can never change afterwards.
 * @param {View} view
 */
export function publicLines(view) {
  const { status, rules, shots, unanswered, decision } = view;
  const started = status !== "waiting" && status !== "placing";
  const lines = [
    line("game", view.id),
    line("rules", rules?.placement_seconds, rules?.turn_seconds),
    line("rule set", rules?.ruleset ?? CLASSIC.name),
  ];
  if (hasOwnPace(view)) lines.push(line("pace", rules.pace));
  for (const number of [0, 1]) {
    const { player, bot, commitment } = view.seats?.[number] ?? {};
    const holder = `seat ${number}'s holder`;
    if (bot) lines.push(line(holder, "bot", bot));
    else if (player || status !== "waiting") lines.push(line(holder, "player", player?.id));
    // A commitment that is due and absent is written down too, so that it cannot turn up later.
    if (commitment || bot || started) lines.push(line(`seat ${number}'s commitment`, commitment));
  }
  lines.push(line("seed commitment", view.seed_commitment));
  if (started) lines.push(line("first shooter", view.first));
  lines.push(...shots.map(shotLine));
  for (const number of hasOwnPace(view) ? [0, 1] : []) {
    lines.push(...runLines(number, runOf(view, number, status === "finished")));
  }
  if (unanswered) lines.push(aimLine(unanswered));
  if (decision) lines.push(line("decision", decision.ending, decision.winner, shots.length));
  if (status === "finished") lines.push(line("ending", view.ending, view.winner, shots.length));
  return lines;
}

/** @type {(view: View, seat: number) => string | null} */
function fleetOf({ seats, rules }, seat) {
  const fleet = seats?.[seat]?.fleet;
  return fleet ? positions(fleet, rulesetOf({ rules: rules ?? {} })) : null;
}

/**
 * A fleet line leaves out an extra ship, so one could be added to frame the site.
 * @type {(view: View, seat: number) => string | null}
 */
function signedFleet(view, seat) {
  const ships = shipsOf(rulesetOf({ rules: view.rules ?? {} }));
  const written = Object.keys(view.seats?.[seat]?.fleet ?? {});
  return written.every((ship) => ships.includes(ship)) ? fleetOf(view, seat) : "?";
}

/**
 * The fleets that this viewer is shown, with those that a bot remembers.
 * @param {View} view
 */
export const fleetLines = (view) => [
  ...[0, 1]
    .filter((seat) => fleetOf(view, seat))
    .map((seat) => line(`seat ${seat}'s fleet`, fleetOf(view, seat), view.seats[seat].salt)),
  ...[0, 1].flatMap((seat) => memoryLines(view, seat)),
];

/** @type {(view: View, seat: number) => string[]} */
function memoryLines({ seats, rules }, seat) {
  const [memory, subject] = [seats?.[seat]?.memory, `seat ${seat}'s memory`];
  if (!Array.isArray(memory)) return [];
  const ruleset = rulesetOf({ rules: rules ?? {} });
  const entries = memory.map((each, index) =>
    line(`${subject} ${index + 1}`, each?.game, positions(each?.fleet ?? {}, ruleset)),
  );
  return [line(subject, memory.length), ...entries];
}

/**
 * What a view's signature covers. A finished game adds its secrets and its times.
 * @param {View} view
 */
export function signedLines(view) {
  const lines = publicLines(view);
  if (view.status !== "finished") return lines;
  lines.push(line("format", view.format), line("seed", view.seed));
  for (const number of [0, 1]) {
    const { player, salt, sealed, placed_by } = view.seats?.[number] ?? {};
    const kept = sealed ? "sealed" : "open";
    const fleet = signedFleet(view, number);
    lines.push(line(`seat ${number}`, player?.id, fleet, salt, kept, placed_by));
  }
  lines.push(line("ended by", view.ended_by));
  lines.push(line("times", view.created_at, view.started_at, view.finished_at));
  const fired = [...view.shots, view.unanswered].filter(Boolean);
  lines.push(...fired.map((shot) => line(`time ${shot.n}`, shot.at)));
  for (const number of [0, 1]) {
    for (const [index, shot] of (view.seats?.[number]?.ahead ?? []).entries()) {
      lines.push(line(`seat ${number}'s time ahead ${index + 1}`, shot.at));
    }
  }
  return lines;
}
