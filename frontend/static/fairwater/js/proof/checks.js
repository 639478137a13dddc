// The five things that a record can show by itself. Each check stops at its first fault.

import { parseSquare, squareName } from "../rules/board.js";
import { botText, fleetText, seedText, tossText } from "../rules/commitments.js";
import { fits, SHIPS, shipSquares } from "../rules/fleet.js";
import { observe } from "../rules/observation.js";
import { sha256 } from "../rules/sha256.js";
import { answerOf } from "./claims.js";
import { finding } from "./report.js";

/** @import { Shoot } from "../bots/roster.js" */
/** @import { Fleet, Seat, Shot } from "../rules/view.js" */
/** @import { GameRecord } from "./record.js" */

/** @param {GameRecord} record */
export function checkFleets(record) {
  for (const number of [0, 1]) {
    const fault = fleetFault(record, number);
    if (fault) return finding("fleets", "fails", `Seat ${number}'s fleet ${fault}.`);
  }
  return finding("fleets", "holds", "Each revealed fleet is legal and hashes to its commitment.");
}

/** @param {GameRecord} record */
export function checkSeed(record) {
  const fault = seedFault(record);
  if (fault) return finding("seed", "fails", fault);
  const toss = record.first === null ? "" : ", and the coin toss chose who fired first";
  return finding("seed", "holds", `The seed hashes to its commitment${toss}.`);
}

/** @param {GameRecord} record */
export function checkShots(record) {
  if (record.shots.length && !record.seats.every(hasLegalFleet)) {
    return finding("shots", "unknown", "The answers cannot be checked without legal fleets.");
  }
  const fired = [new Set(), new Set()];
  for (const [index, shot] of record.shots.entries()) {
    const fault = shotFault(record, index + 1, shot, fired[shot.seat]);
    if (fault) return finding("shots", "fails", `Shot ${index + 1} ${fault}.`, index + 1);
    fired[shot.seat].add(parseSquare(shot.square));
  }
  const text = "Turns alternated, no square was repeated, and every answer was true.";
  return finding("shots", "holds", text);
}

/** @param {GameRecord} record */
export function checkEnding(record) {
  const sunk = [0, 0];
  for (const [index, shot] of record.shots.entries()) {
    const n = index + 1;
    if (sunk.includes(SHIPS.length)) {
      return finding("ending", "fails", `Shot ${n} came after a whole fleet had sunk.`, n);
    }
    if (shot.result === "sunk") sunk[shot.seat]++;
  }
  const fault = endingFault(record, sunk.includes(SHIPS.length));
  if (fault) return finding("ending", "fails", fault);
  return finding("ending", "holds", "The ending and the winner agree with the shots.");
}

/**
 * @param {GameRecord} record
 * @param {Shoot | undefined} shoot
 * @param {boolean} answersTrue
 */
export function checkBot(record, shoot, answersTrue) {
  const { bot, seed } = record;
  if (!shoot) {
    return finding("bot", "unknown", `Cannot check the bot: this verifier does not know ${bot}.`);
  }
  // No bot promises anything about answers that no fleet could have given.
  if (!(seed && answersTrue)) {
    const text = "The bot cannot be replayed without the seed and true answers.";
    return finding("bot", "unknown", text);
  }
  const shots = botShots(record);
  for (const [index, { n, square }] of shots.entries()) {
    const owed = replayShot(shoot, seed, shots.slice(0, index));
    if (owed !== square) {
      const text = `Shot ${n} went to ${square}, but ${bot} fires at ${owed}.`;
      return finding("bot", "fails", text, n);
    }
  }
  const text = `Each bot shot is what ${bot} fires, given only its answers and the seed.`;
  return finding("bot", "holds", text);
}

/** @param {GameRecord} record */
export const botShots = ({ seats, shots }) => shots.filter((shot) => seats[shot.seat].bot);

/**
 * Where a bot fires next. No fleet is in reach here, and that is the proof.
 * @type {(shoot: Shoot, seed: string, earlier: Shot[]) => string}
 */
export const replayShot = (shoot, seed, earlier) =>
  squareName(shoot(observe(earlier), sha256(botText(seed, earlier.length + 1))));

/**
 * The seat that fires first.
 * @type {(seed: string, commitment0: string, commitment1: string) => number}
 */
export const coinToss = (seed, commitment0, commitment1) =>
  Number.parseInt(sha256(tossText(seed, commitment0, commitment1)).slice(-1), 16) % 2;

/** @param {Seat} seat */
export const hasLegalFleet = ({ fleet }) =>
  fleet !== null && SHIPS.every((ship) => fleet[ship]) && fits(fleet);

/** @type {(record: GameRecord, number: number) => string | null} */
function fleetFault(record, number) {
  const seat = record.seats[number];
  if (!(seat.fleet || seat.commitment || seat.bot || record.shots.length)) return null;
  if (!(seat.player || seat.bot)) return "has no owner";
  if (!(seat.fleet && seat.salt)) return "was not revealed with its salt";
  if (!hasLegalFleet(seat)) {
    return "is illegal: a ship is missing, off the board or on top of another";
  }
  const hash = sha256(fleetText(record.id, number, seat.fleet, seat.salt));
  return hash === seat.commitment ? null : "does not hash to its commitment";
}

/** @param {GameRecord} record */
function seedFault({ id, bot, seed, seed_commitment, seats, first }) {
  if (!seed) return "The seed was not revealed.";
  if (sha256(seedText(id, bot, seed)) !== seed_commitment) {
    return "The seed and the bot's version do not hash to the seed's commitment.";
  }
  const [zero, one] = seats.map((seat) => seat.commitment);
  if (!(zero && one)) {
    return first === null ? null : "There was a coin toss without two commitments.";
  }
  const tossed = coinToss(seed, zero, one);
  if (tossed === first) return null;
  return `The coin toss made it seat ${tossed}'s turn first, but the record says otherwise.`;
}

/** @type {(record: GameRecord, n: number, shot: Shot, fired: Set<number>) => string | null} */
function shotFault({ first, seats }, n, shot, fired) {
  const square = /** @type {number} */ (parseSquare(shot.square));
  if (shot.n !== n) return `is numbered ${shot.n}`;
  if (first === null || shot.seat !== (first + n - 1) % 2) return "was fired out of turn";
  if (fired.has(square)) return `repeats ${shot.square}`;
  const owed = trueAnswer(/** @type {Fleet} */ (seats[1 - shot.seat].fleet), fired, square);
  if (answerOf(shot) === owed) return null;
  return `at ${shot.square} was answered "${answerOf(shot)}", but the truth is "${owed}"`;
}

/** @type {(fleet: Fleet, fired: Set<number>, square: number) => string} */
function trueAnswer(fleet, fired, square) {
  for (const ship of SHIPS) {
    const squares = shipSquares(ship, fleet[ship]);
    if (!squares?.includes(square)) continue;
    const sunk = squares.every((each) => each === square || fired.has(each));
    return sunk ? `sunk ${ship} ${fleet[ship]}` : "hit";
  }
  return "miss";
}

/** @type {(record: GameRecord, fleetSunk: boolean) => string | null} */
function endingFault({ ending, winner, shots, seats }, fleetSunk) {
  if (fleetSunk !== (ending === "sunk")) {
    return `The ending is "${ending}", but ${fleetSunk ? "a" : "no"} whole fleet sank.`;
  }
  const bothFired = shots.length >= 2;
  if (ending !== "cancelled" && bothFired === (ending === "aborted")) {
    return `A game cannot end as "${ending}" ${bothFired ? "after" : "before"} both fire.`;
  }
  if (ending === "aborted" || ending === "cancelled") {
    return winner === null ? null : `A game that ends as "${ending}" cannot have a winner.`;
  }
  if (winner === null) return `A game that ends as "${ending}" must have a winner.`;
  if (ending !== "resigned" && winner !== shots.at(-1)?.seat) {
    return `The shots make it seat ${1 - winner}'s win, but the record says otherwise.`;
  }
  if (ending !== "sunk" && seats[1 - winner].bot) return "A bot never resigns or runs out of time.";
  return null;
}
