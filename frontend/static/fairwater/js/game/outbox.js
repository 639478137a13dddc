// What the player has asked for, and the commands that follow from it. Each is safe to repeat, so
// it stays due, through reloads and in every tab, until a view shows its effect.

import { dueAnswer, follow } from "./sealed.js";

/** @import { Fleet, View } from "../rules/view.js" */
/** @import { Sealed } from "./sealed.js" */

/**
 * @typedef {object} Draft
 * @property {Partial<Fleet>} ships
 * @property {number} [sender] the tab that has yet to get it to the server
 * @property {string} [savedAt] when the server last showed it
 *
 * @typedef {object} Locked
 * @property {Fleet} fleet
 * @property {string} salt
 * @property {string} commitment
 * @property {boolean} [byClock] the page locked it, as time ran out
 * @property {"timer"} [placedBy] it also had to place some ships
 * @property {boolean} [imported] it came from another device
 *
 * @typedef {object} Saved one seat's part of what the device keeps
 * @property {boolean} [sealing] whether Confirm will seal
 * @property {Draft} [draft]
 * @property {Locked} [locked]
 * @property {Sealed} [sealed]
 * @property {{ n: number, square: string }} [shot] the last one fired here
 * @property {boolean} [resigned]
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
  !seats[1].bot && (rules.turn_seconds ?? Infinity) <= LONGEST_SEALED_TURN_SECONDS;

/** @type {(one: Partial<Fleet>, other?: Partial<Fleet>) => boolean} */
export const sameShips = (one, other = {}) =>
  Object.keys({ ...one, ...other }).every((ship) => one[ship] === other[ship]);

/**
 * Whether the fleet in play is the one that this device locked.
 * @type {(saved: Saved, view: View) => boolean}
 */
export const holdsFleet = ({ locked }, { seats, you }) =>
  you !== null && Boolean(locked) && locked?.commitment === seats[you].commitment;

/** @type {(saved: Saved, shown: Partial<Fleet>, now: string) => Draft | undefined} */
function latestDraft({ draft, sealing }, shown, now) {
  // Ships that came from the host are known to it, so they are no start for a sealed fleet.
  if (sealing) return draft;
  const outdated = draft?.sender ? !sameShips(draft.ships, shown) : now <= (draft?.savedAt ?? "");
  return outdated ? draft : { ships: shown, savedAt: now };
}

/**
 * What is kept once this view has been seen.
 * @type {(saved: Saved, view: View, signedEnding?: boolean) => Saved}
 */
export function afterView(saved, view, signedEnding) {
  const own = view.seats[view.you ?? 0];
  const next = { ...saved };
  if (view.rated) next.wasRated = true;
  if (view.status === "placing" && !own.commitment) {
    // Fixed at first sight, so that the host cannot turn it off by changing the rules.
    next.sealing ??= sealsByDefault(view);
    next.draft = latestDraft(next, own.draft ?? {}, view.now);
  }
  const { sealed, shot, resigned } = saved;
  // A host that holds the fleet answers for it: it placed the ships, or was handed them.
  if (sealed && (sealed.revealed || (holdsFleet(saved, view) && !own.fleet))) {
    next.sealed = follow(sealed, view, { shot, resigned, signedEnding });
  }
  return next;
}

/** @type {(saved: Saved, view: View, tab: number) => Command[]} */
function placementCommands({ draft, sealing, locked, sealed }, view, tab) {
  if (locked) {
    const { commitment, fleet, salt, placedBy: placed_by } = locked;
    return [
      sealed ? { type: "seal", commitment, placed_by } : { type: "fleet", fleet, salt, placed_by },
    ];
  }
  if (draft?.sender !== tab) return [];
  // All that sealing sends is that ships drafted before it was chosen are gone.
  const fleet = sealing === false ? draft.ships : {};
  return sameShips(fleet, view.seats[view.you ?? 0].draft) ? [] : [{ type: "draft", fleet }];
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
 * Of two tabs, the first to fire counts. One that is behind must not make a sealed fleet forget.
 * @type {(saved: Saved, n: number, square: string) => Saved}
 */
export function withShot(saved, n, square) {
  const last = saved.shot?.n ?? 0;
  const tooLate = last === n || (last > n && saved.sealed && !saved.sealed.revealed);
  return tooLate ? saved : { ...saved, shot: { square, n } };
}

/**
 * The shot fired on this device that the game does not show yet.
 * @type {(saved: Saved, view: View) => Saved["shot"]}
 */
export const unsentShot = ({ shot, sealed }, { status, awaiting, shots }) =>
  status === "playing" && !awaiting && shot?.n === shots.length + 1 && sealed?.revealed !== "ending"
    ? shot
    : undefined;

/** @type {(saved: Saved, view: View, tab: number) => Command[]} */
export function dueCommands(saved, view, tab) {
  if (view.you === null || view.status === "finished") return [];
  const own = view.seats[view.you];
  const due = [];
  if (view.status === "placing" && !own.commitment)
    due.push(...placementCommands(saved, view, tab));
  if (holdsFleet(saved, view) && !own.fleet) due.push(...sealedCommands(saved, view));
  const shot = unsentShot(saved, view);
  if (shot) due.push({ type: "shot", ...shot });
  // Once the game is decided, resigning could only give away a win.
  if (saved.resigned && !view.decision) due.push({ type: "resign" });
  return due;
}
