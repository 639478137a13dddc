// Reads a record and its receipt. Only their shape is judged here, not their honesty.

import { gettext } from "../lib/i18n.js";
import { SQUARES } from "../rules/board.js";
import { tidyPosition } from "../rules/fleet.js";
import { ENDINGS } from "../rules/outcome.js";
import { CLASSIC, RULESETS, shipsOf } from "../rules/rulesets.js";
import { Field, UnknownFormat, Unreadable } from "./fields.js";

/** @import { Ruleset } from "../rules/rulesets.js" */
/** @import { Fleet } from "../rules/view.js" */
/** @import { Receipt } from "./receipt.js" */

/**
 * @typedef {ReturnType<typeof readRecord>} GameRecord
 * @typedef {ReturnType<typeof readSeat>} Seat
 * @typedef {ReturnType<typeof readAim>} Aim a shot without its answer
 * @typedef {ReturnType<typeof readShot>} Shot
 * @typedef {ReturnType<typeof readOutcome>} Claim an outcome as the record gives it
 */

const RECORD_FORMATS = [1, 2, 3];
const RECEIPT_FORMATS = [1];
const MEMORY_SIZE = 20;
const RESULTS = /** @type {const} */ (["miss", "hit", "sunk"]);
const KNOWN_SHIPS = new Set([...RULESETS.values()].flatMap(shipsOf));

/**
 * The part of a finished game's view that is audited, in its canonical spelling.
 * @param {unknown} data
 */
export function readRecord(data) {
  const game = new Field(data, "record");
  const format = readFormat(game, RECORD_FORMATS);
  if (game.at("status").word() !== "finished") {
    throw new Unreadable(
      gettext("This game is not finished. Its secrets are revealed when it ends."),
    );
  }
  const rules = game.at("rules");
  const ruleset = readRuleset(rules.at("ruleset"));
  const [unanswered, decision] = [game.at("unanswered").present, game.at("decision").present];
  const [signature, second] = [game.at("signature").present, game.at("details_signature").present];
  return {
    format,
    status: "finished",
    ruleset,
    rules: {
      placement_seconds: rules.at("placement_seconds").present?.number() ?? null,
      turn_seconds: rules.at("turn_seconds").present?.number() ?? null,
      ruleset: ruleset.name,
      pace: readPace(rules.at("pace")),
    },
    id: game.at("id").gameId(),
    seats: readSeats(game.at("seats"), ruleset),
    seed_commitment: game.at("seed_commitment").digest(),
    seed: game.at("seed").present?.digest() ?? null,
    first: game.at("first").present?.seat() ?? null,
    shots: game
      .at("shots")
      .items(2 * SQUARES.length)
      .map((shot) => readShot(shot, ruleset)),
    unanswered: unanswered && readAim(unanswered),
    decision: decision && readOutcome(decision),
    ...readOutcome(game),
    ended_by: game.at("ended_by").present?.seat() ?? null,
    created_at: readTime(game.at("created_at")),
    started_at: readTime(game.at("started_at")),
    finished_at: readTime(game.at("finished_at")),
    signature: signature && readSignature(signature),
    details_signature: second && readSignature(second),
    /** The audit fills this in, if they are signed. */
    details: /** @type {import("./details.js").Details | null} */ (null),
    /** What findings call the seats. */
    names: [0, 1].map((number) => gettext("seat %(number)s", { number })),
  };
}

/**
 * The receipt that the record `data` carries, if it carries one.
 * @param {unknown} data
 * @returns {Receipt | null}
 */
export function readReceipt(data) {
  const receipt = new Field(data, "record").at("receipt");
  if (!receipt.present) return null;
  const alsoSaw = receipt.at("also_saw").present; // release 1.1 kept some lines apart
  return {
    format: readFormat(receipt, RECEIPT_FORMATS),
    seats: readLines(receipt.at("seats")),
    saw: [...readLines(receipt.at("saw")), ...(alsoSaw ? readLines(alsoSaw) : [])],
    early: readLines(receipt.at("early")),
    sent: readLines(receipt.at("sent")),
    signed: receipt.at("signed").present?.items().map(readStatement) ?? [],
  };
}

/** @param {GameRecord} record */
export const botOf = ({ seats }) => seats[0].bot ?? seats[1].bot;

/** @type {(document: Field, known: number[]) => number} */
function readFormat(document, known) {
  const message = gettext('Not a game record: %(path)s must be an object with a "format".');
  document.require(document.at("format").present, message);
  const format = document.at("format").number();
  if (known.includes(format)) return format;
  throw new UnknownFormat(
    gettext("Cannot check format %(format)s: this verifier does not know it.", { format }),
  );
}

/** @param {Field} field */
function readRuleset(field) {
  const name = field.present?.word() ?? CLASSIC.name;
  const ruleset = RULESETS.get(name);
  if (ruleset) return ruleset;
  throw new UnknownFormat(
    gettext('Cannot check the rule set "%(name)s": this verifier does not know it.', { name }),
  );
}

/** @param {Field} field */
function readPace(field) {
  const name = field.present?.word() ?? "live";
  if (name === "live" || name === "own") return name;
  throw new UnknownFormat(
    gettext('Cannot check the pace "%(name)s": this verifier does not know it.', { name }),
  );
}

/**
 * @param {Field} field
 * @param {Ruleset} ruleset
 */
function readSeats(field, ruleset) {
  const seats = field.items().map((seat) => readSeat(seat, ruleset));
  const text = gettext("Not a game record: %(path)s must be two seats, with a bot in one at most.");
  field.require(seats.length === 2 && !seats.every((seat) => seat.bot), text);
  return seats;
}

/**
 * @param {Field} seat
 * @param {Ruleset} ruleset
 */
const readSeat = (seat, ruleset) => ({
  player: seat.at("player").present && readPlayer(seat.at("player")),
  bot: seat.at("bot").present?.word() ?? null,
  commitment: seat.at("commitment").present?.digest() ?? null,
  fleet: seat.at("fleet").present && readFleet(seat.at("fleet"), ruleset),
  salt: seat.at("salt").present?.digest() ?? null,
  sealed: seat.at("sealed").present?.boolean() ?? false,
  placed_by: seat.at("placed_by").present?.word() ?? null,
  ahead: (seat.at("ahead").present?.items(SQUARES.length) ?? []).map((shot) =>
    readAnswered(shot, ruleset),
  ),
  memory: seat.at("memory").present && readMemory(seat.at("memory"), ruleset),
});

/** @type {(memory: Field, ruleset: Ruleset) => import("../rules/view.js").Remembered[]} */
const readMemory = (memory, ruleset) =>
  memory.items(MEMORY_SIZE).map((each) => ({
    game: each.at("game").present?.gameId() ?? null,
    fleet: readFleet(each.at("fleet"), ruleset),
  }));

/** @param {Field} player */
const readPlayer = (player) => ({ id: player.at("id").word() });

/**
 * The ships as they are written, legal or not. Another rule set's are kept, so that a relabelled
 * game fails as the forgery it is.
 * @type {(fleet: Field, ruleset: Ruleset) => Fleet}
 */
function readFleet(fleet, ruleset) {
  const { path } = fleet;
  const members = Object.entries(fleet.members());
  const written = new Map(members.map(([key, value]) => [new Field(key, path).unjudged(), value]));
  const known = [...written.keys()].every((ship) => KNOWN_SHIPS.has(ship));
  const message = gettext("Not a game record: %(path)s must name only ships, once each.");
  fleet.require(known && written.size === members.length, message);
  const ships = [...shipsOf(ruleset), ...written.keys()].map((ship) => [
    ship,
    readPosition(new Field(written.get(ship), `${path}.${ship}`), ship, ruleset),
  ]);
  return Object.fromEntries(ships);
}

/** @type {(field: Field, ship: string | undefined, ruleset: Ruleset) => string | undefined} */
const readPosition = (field, ship, ruleset) =>
  field.present ? tidyPosition(ship ?? "", field.word(), ruleset) : undefined;

/** @param {Field} shot */
const readAim = (shot) => ({
  n: shot.at("n").number(),
  seat: shot.at("seat").seat(),
  square: shot.at("square").square(),
  at: readTime(shot.at("at")),
});

/**
 * @param {Field} shot
 * @param {Ruleset} ruleset
 */
const readShot = (shot, ruleset) => ({ ...readAim(shot), ...readAnswered(shot, ruleset) });

/**
 * All that a shot ahead has.
 * @param {Field} shot
 * @param {Ruleset} ruleset
 */
function readAnswered(shot, ruleset) {
  const [square, at] = [shot.at("square").square(), readTime(shot.at("at"))];
  const [result, ship] = [shot.at("result").oneOf(RESULTS), shot.at("ship").present?.word()];
  return { square, at, result, ship, position: readPosition(shot.at("position"), ship, ruleset) };
}

/** @param {Field} field */
const readOutcome = (field) => ({
  ending: field.at("ending").oneOf(ENDINGS),
  winner: field.at("winner").present?.seat() ?? null,
});

/** @param {Field} field */
const readTime = (field) => field.present?.time() ?? null;

/** @param {Field} field */
const readSignature = (field) => ({
  key: field.at("key").unjudged(),
  value: field.at("value").unjudged(),
});

/** @param {Field} field */
const readStatement = (field) => ({ ...readSignature(field), lines: readLines(field.at("lines")) });

/** @param {Field} field */
const readLines = (field) => field.items().map((item) => item.line());
