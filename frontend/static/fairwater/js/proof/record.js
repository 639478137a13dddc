// Reads a record that nobody vouches for. Only its shape is judged here, not its honesty.

import { SQUARES, tidy } from "../rules/board.js";
import { SHIPS } from "../rules/fleet.js";
import { LISTS } from "./receipt-storage.js";

/** @import { Ending, Fleet, Seat, Shot } from "../rules/view.js" */
/** @import { Receipt } from "./receipt.js" */
/** @typedef {ReturnType<typeof readRecord>} GameRecord */

/** @typedef {[pattern: RegExp, wanted: string]} Form text once it is tidied and in lower case */
/** @type {Record<string, Form>} */
const { ID, WORD, HEX, SQUARE, RESULT, ENDING } = {
  ID: [/^[a-z0-9]{1,64}$/, "letters and digits"],
  WORD: [/^[!-~]{1,64}$/, "a short word"],
  HEX: [/^[0-9a-f]{64}$/, "64 hex digits"],
  SQUARE: [/^[a-j](10|[1-9])$/, "a square from A1 to J10"],
  RESULT: [/^(miss|hit|sunk)$/, "miss, hit or sunk"],
  ENDING: [/^(sunk|resigned|timeout|aborted|cancelled)$/, "one of the five endings"],
};
const LARGEST = 999_999_999;
const MOST_ITEMS = 10_000;

/** The input is not a finished record. */
export class Unreadable extends Error {}

/** The input is in a format that came after this verifier. */
export class UnknownFormat extends Error {}

/** A value at a path in the input, which can say what is wrong with it. */
class Field {
  /**
   * @param {any} value
   * @param {string} path
   */
  constructor(value, path) {
    this.value = value ?? null;
    this.path = path;
  }

  /** @returns {Field | null} this field, unless it is absent */
  get present() {
    return this.value === null ? null : this;
  }

  /** @type {(condition: unknown, wanted: string) => void} */
  require(condition, wanted) {
    if (!condition) throw new Unreadable(`Not a game record: ${this.path} must be ${wanted}.`);
  }

  object() {
    const { value } = this;
    this.require(value && typeof value === "object" && !Array.isArray(value), "an object");
    return value;
  }

  /** @param {string} key */
  at(key) {
    return new Field(this.object()[key], `${this.path}.${key}`);
  }

  /** @returns {Field[]} */
  items(most = MOST_ITEMS) {
    this.require(Array.isArray(this.value), "a list");
    this.require(this.value.length <= most, `at most ${most} items long`);
    return Array.from(this.value, (item, index) => new Field(item, `${this.path}[${index}]`));
  }

  /** @returns {number} */
  number(largest = LARGEST) {
    const whole = Number.isInteger(this.value) && this.value >= 0 && this.value <= largest;
    this.require(whole, `a whole number from 0 to ${largest}`);
    return Math.abs(this.value); // JSON has a negative zero
  }

  /** @param {Form} form */
  text([pattern, wanted]) {
    this.require(typeof this.value === "string" && /^[ -~\t]*$/.test(this.value), wanted);
    const text = tidy(this.value).toLowerCase();
    this.require(pattern.test(text), wanted);
    return text;
  }

  /** @returns {string} */
  line() {
    this.require(typeof this.value === "string", "text");
    return this.value.replace(/[^ -~]/gu, "?").slice(0, 200);
  }
}

/** @param {unknown} data */
export function readRecord(data) {
  const game = new Field(data, "record");
  requireFormat(game);
  if (game.at("status").text(WORD) !== "finished") {
    throw new Unreadable("This game is not finished. Its secrets are revealed when it ends.");
  }
  const id = game.at("id").text(ID);
  const seats = /** @type {[Seat, Seat]} */ (game.at("seats").items().map(readSeat));
  game.at("seats").require(seats.length === 2, "two seats");
  game.at("seats").require(!(seats[0].bot && seats[1].bot), "held by one bot at most");
  return {
    id,
    status: /** @type {const} */ ("finished"),
    rules: {
      placement_seconds: game.at("rules").at("placement_seconds").present?.number() ?? null,
      turn_seconds: game.at("rules").at("turn_seconds").present?.number() ?? null,
    },
    seats,
    bot: seats[0].bot ?? seats[1].bot,
    seed_commitment: game.at("seed_commitment").text(HEX),
    seed: game.at("seed").present?.text(HEX) ?? null,
    first: game.at("first").present?.number(1) ?? null,
    shots: game
      .at("shots")
      .items(2 * SQUARES.length)
      .map(readShot),
    ending: /** @type {Ending} */ (game.at("ending").text(ENDING)),
    winner: game.at("winner").present?.number(1) ?? null,
  };
}

/**
 * The receipt that the record `data` carries, if it carries one.
 * @param {unknown} data
 */
export function readReceipt(data) {
  const receipt = new Field(data, "record").at("receipt");
  if (!receipt.present) return null;
  requireFormat(receipt);
  /** @param {Field} list */
  const lines = (list) => list.items().map((item) => item.line());
  const lists = Object.fromEntries(LISTS.map((list) => [list, lines(receipt.at(list))]));
  return /** @type {Receipt} */ ({ format: 1, ...lists });
}

/** @param {Field} document */
function requireFormat(document) {
  document.require(document.at("format").present, 'an object with a "format"');
  const number = document.at("format").number();
  if (number === 1) return;
  throw new UnknownFormat(`Cannot check format ${number}: this verifier knows only format 1.`);
}

/** @type {(seat: Field) => Seat} */
function readSeat(seat) {
  const id = seat.at("player").present?.at("id").text(WORD);
  return {
    player: id ? { id, name: null } : null,
    bot: seat.at("bot").present?.text(WORD) ?? null,
    commitment: seat.at("commitment").present?.text(HEX) ?? null,
    fleet: seat.at("fleet").present && readFleet(seat.at("fleet")),
    salt: seat.at("salt").present?.text(HEX) ?? null,
  };
}

/**
 * The ships as they are written, legal or not.
 * @param {Field} fleet
 */
function readFleet(fleet) {
  const entries = Object.entries(fleet.object());
  const ships = new Map(
    entries.map(([key, value]) => [new Field(key, `a key of ${fleet.path}`).text(WORD), value]),
  );
  const known = SHIPS.filter((ship) => ships.has(ship)).length === entries.length;
  fleet.require(known, "an object that names only the five ships, once each");
  /** @param {string} ship */
  const position = (ship) => readPosition(new Field(ships.get(ship), `${fleet.path}.${ship}`));
  return /** @type {Fleet} */ (Object.fromEntries(SHIPS.map((ship) => [ship, position(ship)])));
}

/** @param {Field} position */
const readPosition = (position) => position.present?.text(WORD).toUpperCase();

/** @param {Field} shot */
const readShot = (shot) =>
  /** @type {Shot} */ ({
    n: shot.at("n").number(),
    seat: shot.at("seat").number(1),
    square: shot.at("square").text(SQUARE).toUpperCase(),
    result: shot.at("result").text(RESULT),
    ship: shot.at("ship").present?.text(WORD),
    position: readPosition(shot.at("position")),
  });
