// What the player has asked for, and the commands that follow from it. Each is safe to repeat, so
// it stays due, through reloads and in every tab, until a view shows its effect.

import { hasSunkAll, isOwnPace, runOf } from "../rules/own-pace.js";
import { mayClaim, phaseOf } from "../rules/phase.js";
import { dueAnswer, follow } from "./sealed-fleet.js";
import { settleStandbys } from "./standby.js";

/** @import { Fleet, Seat, View } from "../rules/view.js" */
/** @import { Known, Move, Sealed, Sent } from "./sealed-fleet.js" */
/** @import { Standby } from "./standby.js" */

/**
 * @typedef {object} Draft
 * @property {Partial<Fleet>} ships
 * @property {number} [sender] the tab that has yet to get it to the server
 * @property {string} [savedAt] when the server last showed it
 * @property {string} [standby] the commitment of these ships and the rest, if they are to be sealed
 *
 * @typedef {object} Locked
 * @property {Fleet} fleet
 * @property {string} salt
 * @property {string} commitment
 * @property {boolean} [byClock] the page locked it, as time ran out
 * @property {"timer"} [placedBy] it also had to place some ships
 * @property {boolean} [imported] it came from another device
 * @property {boolean} [standby] the host locked it, as time ran out
 * @property {string} [passedOver] the later commitment that the host then did not use
 *
 * @typedef {object} Saved one seat's part of what the device keeps
 * @property {boolean} [sealing] whether Confirm will seal
 * @property {Draft} [draft]
 * @property {Standby[]} [standbys] all that the host may have been sent
 * @property {Locked} [locked]
 * @property {Sealed} [sealed]
 * @property {Move} [shot] the last one fired here
 * @property {string[]} [run] at own pace, every square fired at here
 * @property {boolean} [visiting] these ships were placed against a fleet whose seat is not yet taken
 * @property {string | null} [claimed] the opponent's deadline, on which the win is claimed
 * @property {boolean} [resigned]
 * @property {boolean} [calledOff]
 * @property {boolean} [wasRated]
 * @property {boolean} [metOpponent]
 * @property {boolean} [readPlacementNotice]
 * @property {string} [nextGame] where a search went on
 *
 * @typedef {{ type: string } & Record<string, any>} Command
 */

const LONGEST_SEALED_TURN_SECONDS = 300;

/**
 * Sealing needs the page open for each answer, which is no burden in a quick game between people.
 * @param {View} view
 */
export const sealsByDefault = ({ rules, seats }) =>
  !seats[1].bot &&
  !isOwnPace({ rules }) &&
  (rules.turn_seconds ?? Infinity) <= LONGEST_SEALED_TURN_SECONDS;

/** @type {(one: Partial<Fleet>, other?: Partial<Fleet>) => boolean} */
export const sameShips = (one, other = {}) =>
  Object.keys({ ...one, ...other }).every((ship) => one[ship] === other[ship]);

/**
 * Whether the fleet in play is the one that this device locked.
 * @type {(saved: Saved, view: View) => boolean}
 */
export const holdsFleet = ({ locked }, { seats, you }) =>
  you !== null && Boolean(locked) && locked?.commitment === seats[you].commitment;

/**
 * All that sealing sends is its standby, and that ships drafted before it was chosen are gone.
 * @type {(saved: Saved, own: Seat) => Command | null}
 */
function draftCommand({ draft, sealing, standbys }, own) {
  const fleet = sealing === false ? (draft?.ships ?? {}) : {};
  const standby = standbys?.find(({ commitment }) => commitment === draft?.standby);
  if (sameShips(fleet, own.draft) && standby?.commitment === (own.standby ?? undefined))
    return null;
  const forClock = standby && { commitment: standby.commitment, placed_by: standby.placedBy };
  return { type: "draft", fleet, ...forClock };
}

/** @type {(saved: Saved, own: Seat, now: string) => Draft | undefined} */
function latestDraft(saved, own, now) {
  const [{ draft, sealing }, shown] = [saved, own.draft ?? {}];
  const unsent = draftCommand(saved, own);
  // Ships that came from the host are known to it, so they are no start for a sealed fleet.
  if (sealing) return draft?.sender && !unsent ? { ...draft, sender: undefined } : draft;
  const outdated = draft?.sender ? unsent : now <= (draft?.savedAt ?? "");
  return outdated ? draft : { ships: shown, savedAt: now };
}

/**
 * What is kept once this view has been seen.
 * @type {(saved: Saved, view: View, known?: Pick<Known, "signedEnding" | "sent">) => Saved}
 */
export function afterView(saved, view, known) {
  const own = view.seats[view.you ?? 0];
  const next = { ...settleStandbys(saved, view, view.you ?? 0) };
  delete next.visiting;
  if (view.rated) next.wasRated = true;
  if (phaseOf(view) === "placing") {
    // Fixed at first sight, so that the host cannot turn it off by changing the rules.
    next.sealing ??= sealsByDefault(view);
    next.draft = latestDraft(next, own, view.now);
  }
  const { sealed, shot, resigned } = next;
  // A host that holds the fleet answers for it: it placed the ships, or was handed them.
  if (sealed && (sealed.revealed || (holdsFleet(next, view) && !own.fleet))) {
    next.sealed = follow(sealed, view, { shot, resigned, ...known });
  }
  return next;
}

/** @type {(saved: Saved, view: View, tab: number) => Command[]} */
function placementCommands(saved, view, tab) {
  const { draft, locked, sealed } = saved;
  if (locked) {
    const { commitment, fleet, salt, placedBy: placed_by } = locked;
    return [
      sealed ? { type: "seal", commitment, placed_by } : { type: "fleet", fleet, salt, placed_by },
    ];
  }
  const command = draft?.sender === tab && draftCommand(saved, view.seats[view.you ?? 0]);
  return command ? [command] : [];
}

/** @type {(saved: Saved, view: View) => Command[]} */
function sealedCommands({ locked, sealed }, view) {
  if (!(locked && sealed)) return [];
  if (sealed.revealed) return [{ type: "fleet", fleet: locked.fleet, salt: locked.salt }];
  const answer = dueAnswer(sealed, view);
  if (!answer) return [];
  const { n, result, ship, position } = answer;
  return [{ type: "answer", n, result, ship, position }];
}

/**
 * The shots that a sealed fleet's copy holds the host to.
 * @param {Saved} saved
 */
const shotsInCopy = ({ sealed }) =>
  sealed && !sealed.violation && !sealed.revealed ? sealed.shots : [];

/**
 * Of two tabs, the first to fire counts. One that is behind must not make a sealed fleet forget.
 * @type {(saved: Saved, n: number, square: string) => Saved}
 */
export function withShot(saved, n, square) {
  const tooLate = saved.shot?.n === n || n <= shotsInCopy(saved).length;
  return tooLate ? saved : { ...saved, shot: { square, n } };
}

/**
 * Whether the host shows a battle that this device saw end. Its fleet is known, so it plays no more.
 * @type {(saved: Saved, view: View) => boolean}
 */
export const isHalted = ({ sealed }, { status, awaiting }) =>
  sealed?.revealed === "ending" && status !== "finished" && awaiting?.what !== "reveal";

/**
 * The shot fired on this device that the game does not show: not yet, or no longer, if the host
 * has lost moves. It knew those already, so firing them again gives nothing away.
 * @type {(saved: Saved, view: View, sent?: Sent) => Move | undefined}
 */
export function unsentShot(saved, view, sent) {
  const { status, awaiting, shots, turn, you } = view;
  if (status !== "playing" || awaiting || turn !== you || isHalted(saved, view)) return undefined;
  const isOwn = (/** @type {{ seat: number }} */ { seat }) => seat === you;
  const fired = shots.filter(isOwn).map(({ square }) => square);
  const lost = (sent?.shots ?? []).filter(({ square }) => !fired.includes(square)).reverse();
  const moves = [...shotsInCopy(saved).filter(isOwn), saved.shot, ...lost];
  const move = moves.find((each) => each?.n === shots.length + 1);
  return move && { square: move.square, n: move.n };
}

/**
 * At own pace, the squares fired at here that the game does not show, in order.
 * @type {(saved: Saved, view: View) => string[]}
 */
export function unsentRun({ run }, view) {
  if (!run || view.you === null || view.status !== "playing" || hasSunkAll(view, view.you))
    return [];
  const fired = runOf(view, view.you).map(({ square }) => square);
  return run.filter((square) => !fired.includes(square));
}

/** @type {(saved: Saved, view: View, tab: number, sent?: Sent) => Command[]} */
export function dueCommands(saved, view, tab, sent) {
  if (view.you === null || view.status === "finished") return [];
  if (saved.calledOff && view.restored && !view.decision) return [{ type: "call_off" }];
  const own = view.seats[view.you];
  const due = [];
  if (phaseOf(view) === "placing") due.push(...placementCommands(saved, view, tab));
  if (holdsFleet(saved, view) && !own.fleet) due.push(...sealedCommands(saved, view));
  const shot = unsentShot(saved, view, sent);
  if (shot) due.push({ type: "shot", ...shot });
  const [square] = unsentRun(saved, view);
  if (square) due.push({ type: "shot", square });
  if (mayClaim(view) && saved.claimed === view.deadline) due.push({ type: "claim" });
  // Once the game is decided, resigning could only give away a win.
  if (saved.resigned && !view.decision) due.push({ type: "resign" });
  return due;
}
