// A sealed fleet's own copy of the game. The host may be hostile, so the copy alone decides what is
// answered and when the fleet is revealed. Nothing here depends on where the ships are, except the
// answers themselves: even stopping at a false claim would tell the host that it had guessed wrong.
// So a claim is checked only where it takes the place of a question that the host may ask.

import { Battle } from "../rules/battle.js";
import { parseSquare, squareName } from "../rules/board.js";
import { rulesetOf } from "../rules/rulesets.js";
import { sha256 } from "../rules/sha256.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Fleet, Shot, View } from "../rules/view.js" */
/** @import { Carried } from "./fleet-link.js" */

/**
 * @typedef {"changed" | "two_squares" | "out_of_turn" | "bad_square" | "unsigned_ending"
 *   | "played_on"} Violation
 *
 * @typedef {object} Sealed
 * @property {Ruleset} ruleset
 * @property {number} seat
 * @property {Fleet} fleet
 * @property {number | null} first
 * @property {Shot[]} shots both sides', with each answer that this device has given
 * @property {boolean} [behind] the host shows moves that this device did not make
 * @property {boolean} [shared] another device may hold the fleet, and be told another story
 * @property {Violation} [violation] what the host did, after which it gets no more answers
 * @property {"ending" | "handover"} [revealed]
 * @property {number} [endedAt] the version at which the fleet was revealed for an ending
 *
 * @typedef {{ n: number, square: string }} Move
 * @typedef {{ shots: Move[], answers: Move[], seals: string[] }} Sent by this device, oldest first
 *
 * @typedef {object} Known what the device knows beside the view
 * @property {Move} [shot] the last that it fired
 * @property {Sent} [sent]
 * @property {boolean} [resigned]
 * @property {boolean} [signedEnding] undefined until the signature has been checked
 */

/** @type {(shot: Shot) => Shot} */
const plain = ({ n, seat, square, result, ship, position }) =>
  result === "sunk" ? { n, seat, square, result, ship, position } : { n, seat, square, result };

/** @type {(one: Shot, other: Shot) => boolean} */
const isSame = (one, other) => JSON.stringify(plain(one)) === JSON.stringify(plain(other));

/** @type {(view: View, seat: number, fleet: Fleet) => Sealed} */
export const seal = (view, seat, fleet) => ({
  ruleset: rulesetOf(view),
  seat,
  fleet,
  first: null,
  shots: [],
});

/**
 * Take the host's word for the moves that the player says they made on another device.
 * @type {(sealed: Sealed, view: View) => Sealed}
 */
export const catchUp = (sealed, view) => ({
  ...sealed,
  first: sealed.first ?? view.first,
  shots: [...sealed.shots, ...view.shots.slice(sealed.shots.length).map(plain)],
  behind: false,
});

/** @type {(sealed: Sealed) => Sealed} */
export const share = (sealed) => ({ ...sealed, shared: true });

/**
 * A short hash by which one device vouches to another for the shots so far.
 * @param {Shot[]} shots
 */
export const digestOf = (shots) => sha256(JSON.stringify(shots.map(plain))).slice(0, 20);

/**
 * The copy for a fleet from another device, with only the shots that it vouched for. Null if the
 * host shows others.
 * @type {(view: View, carried: Carried) => Sealed | null}
 */
export function carriedOver(view, { seat, fleet, count, digest }) {
  const shots = view.shots.slice(0, count);
  if (digestOf(shots) !== digest) return null;
  return share(catchUp(seal(view, seat, fleet), { ...view, shots }));
}

/** @type {(sealed: Sealed) => Sealed} */
export const handOver = (sealed) => ({ ...sealed, revealed: sealed.revealed ?? "handover" });

/** @type {(sealed: Sealed, violation: Violation) => Sealed} */
const stopped = (sealed, violation) => ({ ...sealed, violation: sealed.violation ?? violation });

/** @type {(sealed: Sealed, view: View) => Move | null} */
const question = ({ seat }, { status, awaiting, turn }) =>
  status === "playing" && awaiting?.what === "answer" && turn === seat ? awaiting : null;

/**
 * The copy with the next shot that the host shows, or null if nothing vouches for that shot.
 * @type {(sealed: Sealed, incoming: Shot, known: Known) => Sealed | null}
 */
function withIncoming(sealed, incoming, known) {
  const { square } = incoming;
  const n = sealed.shots.length + 1;
  const isIt = (/** @type {Move | undefined} */ move) => move?.n === n && move.square === square;
  // Only a shot fired here may pass the turn, or the host could invent turns for the other side.
  if (incoming.seat === sealed.seat) {
    if (!(isIt(known.shot) || known.sent?.shots.some(isIt))) return null;
    if (new Battle(sealed).shooter !== sealed.seat) return stopped(sealed, "changed");
    return { ...sealed, shots: [...sealed.shots, plain(incoming)] };
  }
  // Answered on another device, or here when storage had failed. It uses up the same question.
  if (!(sealed.shared || known.sent?.answers.some(isIt))) return null;
  const next = withAnswer(sealed, { n, square }, known);
  return next.violation || isSame(next.shots[n - 1], incoming) ? next : stopped(next, "changed");
}

/** @type {(sealed: Sealed, view: View, known: Known) => Sealed} */
function withShots(sealed, view, known) {
  // A view may be older than the copy, as another tab's often is. It may not differ from it.
  const shown = view.shots.slice(0, sealed.shots.length);
  const first = sealed.first ?? view.first;
  if ((view.first ?? first) !== first || shown.some((each, i) => !isSame(each, sealed.shots[i]))) {
    return stopped(sealed, "changed");
  }
  /** @type {Sealed} */
  let next = { ...sealed, first, behind: Boolean(sealed.behind) };
  for (const incoming of view.shots.slice(shown.length)) {
    const followed = withIncoming({ ...next, behind: false }, incoming, known);
    if (!followed) return { ...next, behind: true };
    if (followed.violation) return followed;
    next = followed;
  }
  return next;
}

/** @type {(sealed: Sealed, asked: Move, known: Known) => Sealed} */
function withAnswer(sealed, { n, square }, { sent }) {
  const earlier = sealed.shots[n - 1];
  if (earlier?.seat === sealed.seat) return stopped(sealed, "out_of_turn");
  if (earlier) return earlier.square === square ? sealed : stopped(sealed, "two_squares");
  if (sealed.behind) return sealed;
  if (sent?.answers.some((each) => each.n === n && each.square !== square)) {
    return stopped(sealed, "two_squares");
  }
  const [battle, fired] = [new Battle(sealed), { n, seat: 1 - sealed.seat, square }];
  const fault = battle.outcome ? "decided" : battle.fault(fired);
  if (fault && fault !== "repeated") return stopped(sealed, "out_of_turn");
  const index = parseSquare(`${square}`);
  if (fault || index === null || squareName(index) !== square) return stopped(sealed, "bad_square");
  const told = battle.trueAnswer(sealed.fleet, fired.seat, square);
  return { ...sealed, shots: battle.after({ ...fired, ...told }).shots };
}

/** @type {(sealed: Sealed, view: View, known: Known) => Sealed} */
function withReveal(sealed, view, { resigned, signedEnding }) {
  // Unsigned, an ending shown to one of two devices would leave the other to be played on with.
  if (resigned || signedEnding || (new Battle(sealed).outcome && !sealed.shared)) {
    return { ...catchUp(sealed, view), revealed: "ending", endedAt: view.version };
  }
  return signedEnding === false ? stopped(sealed, "unsigned_ending") : sealed;
}

/** @type {(sealed: Sealed, view: View) => boolean} */
function playsOn({ shots, endedAt = 0 }, view) {
  const asked = view.awaiting?.what === "answer" ? view.awaiting.n : 0;
  if (Math.max(view.shots.length, asked - 1) > shots.length) return true;
  return view.status !== "finished" && view.awaiting?.what !== "reveal" && view.version >= endedAt;
}

/**
 * The copy once it has seen this view. Store it before sending what `dueAnswer` then gives.
 * @type {(sealed: Sealed, view: View, known?: Known) => Sealed}
 */
export function follow(sealed, view, known = {}) {
  if (sealed.revealed === "ending" && playsOn(sealed, view)) {
    return { ...sealed, violation: "played_on" };
  }
  if (sealed.revealed || view.status !== "playing") return sealed;
  const next = sealed.violation ? sealed : withShots(sealed, view, known);
  if (view.awaiting?.what === "reveal") return withReveal(next, view, known);
  const asked = question(next, view);
  return asked && !next.violation ? withAnswer(next, asked, known) : next;
}

/**
 * The stored answer to the shot that this view asks about, if the host may have it.
 * @type {(sealed: Sealed, view: View) => Shot | null}
 */
export function dueAnswer(sealed, view) {
  const asked = question(sealed, view);
  if (!asked || sealed.violation || sealed.revealed) return null;
  const shot = sealed.shots[asked.n - 1];
  return shot?.square === asked.square && shot.seat !== sealed.seat ? shot : null;
}
