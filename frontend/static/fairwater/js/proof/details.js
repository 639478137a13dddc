// What a finished game's second signature covers: names, labels, ratings and why it ended.
// A rename or a deletion changes these, so they are no statement, and never enter a receipt.

import { line } from "./lines.js";

/** @import { View } from "./lines.js" */
/** @typedef {ReturnType<typeof readDetails>} Details those of them that a verdict tells */

const LARGEST = 1e9;
const MAX_NAME_LENGTH = 60;

/** @type {(subject: string, holder: any, ...keys: string[]) => string} */
function of(subject, holder, ...keys) {
  const isObject = holder && typeof holder === "object" && !Array.isArray(holder);
  const values = isObject ? keys.map((key) => holder[key]) : [holder];
  return line(subject, ...values.map((value) => spelt(value ?? null)));
}

/** @param {View} view */
export function detailLines(view) {
  const keys = ["tournament", "public", "rated", "end_reason", "restored"];
  return [
    ...[0, 1].flatMap((number) => [
      of(`seat ${number}'s player`, view.seats[number].player, "name", "program"),
      of(`seat ${number}'s rating`, view.seats[number].rating, "before", "after"),
      of(`seat ${number}'s skill`, view.seats[number].skill, "mu", "sigma"),
    ]),
    of("invite", view.invite, "id", "name", "program"),
    ...keys.map((key) => of(key.replace("_", " "), view, key)),
    ...((view.rules.claim ?? false) === false ? [] : [of("claim", view.rules, "claim")]),
  ];
}

/**
 * The details, tied to the one record that has this first signature.
 * @type {(view: View, signature: string) => string[]}
 */
export const boundLines = (view, signature) => [line("record", signature), ...detailLines(view)];

/**
 * For a view whose details are known to be signed.
 * @param {View} view
 */
export const readDetails = (view) => ({
  names: [0, 1].map((number) => text(view.seats[number].player?.name)),
  end_reason: text(view.end_reason),
  restored: view.restored === true,
});

/**
 * JSON in ASCII. A number is cut to millionths, which every language writes alike.
 * @param {unknown} value
 */
function spelt(value) {
  if (value === null || typeof value === "boolean" || typeof value === "string") {
    const escaped = (/** @type {string} */ unit) =>
      `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(value).replace(/[^ -~]/g, escaped);
  }
  if (typeof value !== "number" || !(Math.abs(value) < LARGEST)) return "?";
  return (Math.floor(value * 1e6 + 0.5) / 1e6).toFixed(6).replace(/\.?0+$/, "");
}

/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value.slice(0, MAX_NAME_LENGTH) : null);
