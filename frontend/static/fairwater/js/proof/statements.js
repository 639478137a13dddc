// A statement is some lines about a game, with the signature that the site gave them.

import { split } from "./lines.js";

/**
 * @typedef {import("./signing.js").Signature & { lines: string[] }} Statement
 *
 * @typedef {object} Conflict
 * @property {string} subject
 * @property {[string, string | null]} values the second is null if that statement rules it out
 * @property {[string, string]} keys
 */

/**
 * Each subject with its value. A shot also states where it was aimed, and terms that name no pace
 * state that it is live.
 * @param {string[]} lines
 * @returns {[subject: string, value: string][]}
 */
export function facts(lines) {
  const isLive = !lines.some((line) => line.startsWith("pace: "));
  return lines.map(split).flatMap((fact) => {
    const [subject, value] = fact;
    if (subject === "rule set" && isLive) return [fact, ["pace", "live"]];
    if (!subject.startsWith("shot ")) return [fact];
    return [fact, [`aim ${subject.slice("shot ".length)}`, value.split(" ").slice(0, 2).join(" ")]];
  });
}

/**
 * The first thing on which these statements cannot all be true.
 * @param {Pick<Statement, "key" | "lines">[]} statements
 * @returns {Conflict | null}
 */
export function firstConflict(statements) {
  /** @type {Map<string, { value: string, key: string }>} */
  const said = new Map();
  for (const { key, lines } of statements) {
    for (const [subject, value] of facts(lines)) {
      const first = said.get(subject) ?? { value, key };
      said.set(subject, first);
      if (first.value === value) continue;
      return { subject, values: [first.value, value], keys: [first.key, key] };
    }
  }
  // An ending is stated with everything else, and a decision with every shot.
  for (const { key, lines } of statements) {
    const own = new Map(facts(lines));
    if (!own.has("ending") && !own.has("decision")) continue;
    for (const [subject, first] of said) {
      if (own.has(subject) || !(own.has("ending") || /^(shot|aim) /.test(subject))) continue;
      return { subject, values: [first.value, null], keys: [first.key, key] };
    }
  }
  return null;
}

/**
 * Without those that prove nothing more than a longer one by the same key.
 * @param {Statement[]} statements
 */
export function withoutRepeats(statements) {
  const stated = (/** @type {Statement} */ { lines }) =>
    facts(lines).map((fact) => fact.join(": "));
  let kept = [...new Map(statements.map((each) => [JSON.stringify(each), each])).values()];
  for (const view of kept.filter(({ lines }) => lines.length > 1).reverse()) {
    if (!kept.includes(view)) continue;
    const covered = new Set(stated(view));
    /** @param {Statement} other */
    const repeats = (other) =>
      other.key === view.key &&
      stated(other).every((fact) => covered.has(fact)) &&
      !firstConflict([other, view]);
    kept = kept.filter((other) => other === view || !repeats(other));
  }
  return kept;
}
