// What this device saw and sent in one game. Nothing that it states is ever taken out, so a server
// cannot overwrite what it once said, and two tabs merge by taking the union.

import { gettext } from "../lib/i18n.js";
import { squareName } from "../rules/board.js";
import { CLASSIC, rulesetOf } from "../rules/rulesets.js";
import {
  aheadLines,
  answerOf,
  eventLine,
  fleetLines,
  hasOwnPace,
  line,
  positions,
  printable,
  publicLines,
  runOf,
  signedLines,
  split,
} from "./lines.js";
import { load, store, whenAnotherTabStores } from "./receipt-storage.js";
import { restoreReason } from "./report.js";
import { isSignature, isValid } from "./signing.js";
import { siteKeys } from "./site-keys.js";
import { firstConflict, withoutRepeats } from "./statements.js";

/** @import { Fleet, View } from "../rules/view.js" */
/** @import { Statement } from "./statements.js" */

/**
 * @typedef {object} Receipt
 * @property {number} format
 * @property {string[]} seats the seats that the device held
 * @property {string[]} saw every claim that the server made
 * @property {string[]} early what it saw in time to bind the server
 * @property {string[]} sent its moves, oldest first
 * @property {Statement[]} signed
 *
 * @typedef {"conflict" | "unsigned" | "wrong_signature" | "unknown_key"} ProblemKind
 */

const LINE_LISTS = /** @type {const} */ (["seats", "saw", "early", "sent"]);

/** @type {Record<ProblemKind, () => string>} */
const PROBLEMS = {
  conflict: () =>
    gettext(
      "The site has changed something that it showed you earlier. Your device has kept both.",
    ),
  unsigned: () => gettext("The site did not sign something that it showed you."),
  wrong_signature: () => gettext("The site showed you something with a wrong signature."),
  unknown_key: () => gettext("The site signed something with a key that it does not list."),
};

/** @type {Map<string, Receipt>} This page's own copies, which outlive a failure to store. */
const remembered = new Map();

/** Signatures are checked one at a time, in the order they came. */
let checking = Promise.resolve();

/** Resolves once every signature that has arrived is checked and kept. */
export const signaturesChecked = () => checking;

/**
 * @param {(Partial<Receipt> | undefined)[]} parts
 * @returns {Receipt}
 */
function union(...parts) {
  const lists = LINE_LISTS.map((list) => [
    list,
    [...new Set(parts.flatMap((part) => part?.[list] ?? []))],
  ]);
  const signed = withoutRepeats(parts.flatMap((part) => part?.signed ?? []));
  return { format: 1, ...Object.fromEntries(lists), signed };
}

/** @param {string} gameId */
const merged = (gameId) => union(load(gameId), remembered.get(gameId));

/**
 * This device's receipt for a game, or null if it never saw the game live.
 * @param {string} gameId
 */
export function findReceipt(gameId) {
  const receipt = merged(gameId);
  return receipt.saw.length ? receipt : null;
}

/**
 * Which of the server's promises this view shows before anything could have been learnt.
 * @param {View} view
 * @param {string[]} sent
 */
function inTime(view, sent) {
  const { status, you, seats } = view;
  if (status === "finished") return [];
  const mayHideShots = hasOwnPace(view) && status === "playing";
  const early = [0, 1]
    .filter((seat) => seats[seat].commitment && !runOf(view, 1 - seat).length)
    .filter((seat) => !mayHideShots || you === 1 - seat)
    .filter((seat) => !sent.some((each) => each.startsWith(`seat ${1 - seat}'s shot`)))
    .map((seat) => `seat ${seat}'s commitment`);
  const own = you === null ? null : seats[you];
  const shipless = own && !own.commitment && !Object.keys(own.draft ?? {}).length;
  return shipless && !sent.length ? ["terms", ...early] : early;
}

/** @param {Receipt} receipt */
const contradicts = ({ saw, signed }) =>
  firstConflict([{ key: "", lines: saw }]) ?? firstConflict(signed);

/**
 * Call `saw` with every view just as the server sent it, `sawEvent` with every `shot` and `fired`
 * frame, and each `sending…` just before sending.
 * @param {string} gameId
 * @param {() => void} onChecked called when `problem` or `signedEnding` may have changed
 */
export function openReceipt(gameId, onChecked = () => {}) {
  /** @type {number | null} */
  let seat = null;
  let playing = false;
  let restored = false;
  let ruleset = CLASSIC;
  let ownPace = false;
  /** @type {ProblemKind | null} */
  let problem = null;

  /** @param {Receipt} receipt */
  function keep(receipt) {
    remembered.set(gameId, receipt);
    if (JSON.stringify(receipt) !== JSON.stringify(load(gameId))) store(gameId, receipt, playing);
  }

  /** @param {Partial<Receipt>} more */
  function add(more) {
    const receipt = union(load(gameId), remembered.get(gameId), more);
    keep(receipt);
    if (contradicts(receipt)) problem = "conflict";
  }

  /** @type {(signature: unknown, lines: string[]) => Promise<ProblemKind | null>} */
  async function keepIfSigned(signature, lines) {
    if (!isSignature(signature)) return "unsigned";
    if ((await isValid(signature, gameId, lines)) === false) return "wrong_signature";
    // The first key is held against the site's list in the verdict. A second must be a rotation.
    const { key, value } = signature;
    const { signed } = merged(gameId);
    if (signed.length && !signed.some((each) => each.key === key)) {
      const listed = await siteKeys();
      if (!listed?.includes(key)) return listed && "unknown_key";
    }
    add({ signed: [{ key, value, lines }] });
    return null;
  }

  /** @type {(signature: unknown, lines: string[]) => Promise<void>} */
  function check(signature, lines) {
    checking = checking.then(async () => {
      const found = await keepIfSigned(signature, lines.map(printable));
      problem ??= found;
      queueMicrotask(onChecked); // if it throws, later signatures are still checked
    });
    return checking;
  }

  /** @type {(subject: string, ...values: unknown[]) => void} */
  function sending(subject, ...values) {
    const sent = line(`seat ${seat}'s ${subject}`, ...values);
    const receipt = merged(gameId);
    keep({ ...receipt, sent: [...receipt.sent.filter((each) => each !== sent), sent] });
  }

  /** @type {(fleet: Fleet, salt: string) => void} */
  const sendingFleet = (fleet, salt) => sending("fleet", positions(fleet, ruleset), salt);

  /** @param {string | number} square */
  const named = (square) => (typeof square === "number" ? squareName(square) : square);

  // Two tabs that write at once overwrite each other. The loser puts its lines back.
  whenAnotherTabStores(gameId, () => keep(merged(gameId)));

  return {
    /** @param {View & { signature?: unknown, ahead_signature?: unknown, restored?: boolean }} view */
    async saw(view) {
      const before = findReceipt(gameId);
      if (!before && view.status === "finished") return;
      seat = view.you ?? seat;
      playing = seat !== null && view.status !== "finished";
      ruleset = rulesetOf(view);
      ownPace = hasOwnPace(view);
      const ahead = aheadLines(view);
      restored ||= view.restored === true;
      add({
        seats: seat === null ? [] : [String(seat)],
        saw: [...publicLines(view), ...fleetLines(view), ...ahead],
        early: inTime(view, before?.sent ?? []),
      });
      check(view.signature, signedLines(view));
      if (ahead.length) check(view.ahead_signature, ahead);
      await checking;
    },
    /** @param {Record<string, any>} frame */
    async sawEvent(frame) {
      const lines = [eventLine(frame)];
      add({ saw: lines });
      await check(frame.signature, lines);
    },
    /** What is wrong in this game, whether a restore would explain it, and a sentence for that. */
    problem() {
      if (!problem) return null;
      const excused = restored && problem === "conflict";
      return {
        kind: problem,
        restored: excused,
        text: excused ? restoreReason() : PROBLEMS[problem](),
      };
    },
    /** Whether the site has signed that the game is decided, or over. */
    signedEnding: () =>
      merged(gameId).signed.some(({ lines }) =>
        lines.some((each) => ["decision", "ending"].includes(split(each)[0])),
      ),
    /** @param {Partial<Fleet>} draft */
    sendingDraft: (draft) => sending("draft", positions(draft, ruleset)),
    sendingFleet,
    /** @param {string} commitment */
    sendingSeal: (commitment) => sending("seal", commitment),
    /** @type {(n: number | undefined, square: string | number) => void} */
    sendingShot: (n, square) => sending(ownPace ? "shot" : `shot ${n}`, named(square)),
    /** @type {(n: number, square: string | number, answer: Parameters<typeof answerOf>[0]) => void} */
    sendingAnswer: (n, square, answer) => sending(`answer ${n}`, named(square), answerOf(answer)),
    /** @type {(fleet: Fleet, salt: string, when: "ending" | "handover") => void} */
    sendingReveal(fleet, salt, when) {
      sendingFleet(fleet, salt);
      sending("reveal", when);
    },
    sendingResign: () => sending("resignation", "yes"),
  };
}
