// What the page says about a game.

/** @import { Rules, Seat, Shot, View } from "../rules/view.js" */

/** @typedef {"waiting" | "placing" | "ready" | "playing" | "finished"} Phase */

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Seat} seat */
export function seatName({ bot, player }) {
  if (bot) return `${capitalised(bot.split("/")[0])} bot`;
  return player ? (player.name ?? "A former player") : "Nobody";
}

/** @type {(view: View, seat: number) => string} */
export const who = (view, seat) => (seat === view.you ? "You" : seatName(view.seats[seat]));

/** @type {(view: View, seat: number) => string} */
export const whose = (view, seat) => (seat === view.you ? "Your" : `${who(view, seat)}’s`);

/**
 * The status, but "ready" for a viewer with no ships left to place.
 * @param {View} view
 * @returns {Phase}
 */
export const phaseOf = ({ status, seats, you }) =>
  status === "placing" && (you === null || seats[you].commitment) ? "ready" : status;

/** @param {Shot} shot */
export const outcome = ({ result, ship }) => (ship ? `${ship} sunk` : result);

/** @type {(view: View, shot: Shot) => string} */
export const shotSentence = (view, shot) =>
  `${who(view, shot.seat)} fired at ${shot.square}: ${outcome(shot)}.`;

/** @param {number} seconds */
function duration(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return `${seconds / size} ${unit}${seconds === size ? "" : "s"}`;
}

/** @param {Rules} rules */
function rulesSentence({ placement_seconds: place, turn_seconds: turn }) {
  const placing = place ? `${duration(place)} to place` : "no time limit on placing";
  return `One shot a turn, ${placing}, ${turn ? `${duration(turn)} a turn` : "no turn clock"}.`;
}

/** @type {(view: View) => [string, string]} */
function invitation(view) {
  const rules = rulesSentence(view.rules);
  if (view.you === null) return [`${who(view, 0)} invites you to play`, rules];
  return [view.public ? "Looking for an opponent" : "Invite a friend", rules];
}

/** @type {(view: View) => [string, string]} */
function result(view) {
  const { winner, ending, you } = view;
  if (ending === "cancelled") return ["Game stopped", "The host of this site stopped the game."];
  if (winner === null) {
    const joined = view.seats[1].player || view.seats[1].bot;
    if (!joined && view.public)
      return ["Search ended", "It was cancelled, or its page was closed."];
    if (!joined) return ["Invitation closed", "It was cancelled, or nobody joined in time."];
    return ["Game called off", "It ended before both sides had fired, so nobody won."];
  }
  const loser = who(view, 1 - winner);
  const shots = view.shots.filter((shot) => shot.seat === winner).length;
  let how = `${who(view, winner)} sank the whole fleet in ${shots} shots.`;
  if (ending === "resigned") how = `${loser} resigned.`;
  if (ending === "timeout") how = `${loser} ran out of time.`;
  return [you === 1 - winner ? "You lost" : `${who(view, winner)} won`, how];
}

/**
 * The headline, and the line beneath it.
 * @param {View} view
 * @returns {[string, string]}
 */
export function situation(view) {
  const { you, turn, shots, seats } = view;
  const phase = phaseOf(view);
  if (phase === "waiting") return invitation(view);
  if (phase === "finished") return result(view);
  if (turn !== null) {
    const last = shots.at(-1);
    const opening = `${who(view, turn)} won the toss.`;
    return [`${whose(view, turn)} turn`, last ? shotSentence(view, last) : opening];
  }
  if (you === null) {
    return ["Ships are being placed", `You are watching ${who(view, 0)} against ${who(view, 1)}.`];
  }
  const rival = who(view, 1 - you);
  if (phase === "ready") return ["Your fleet is locked", `${rival} is still placing ships.`];
  return [
    "Place your fleet",
    `${rival} is ${seats[1 - you].commitment ? "ready" : "placing too"}.`,
  ];
}

/**
 * That a seat is empty, and what follows if it stays so.
 * @param {View} view
 * @param {number} seat
 * @param {boolean} wasHere false for a program that plays without a socket, for one
 */
export function absence(view, seat, wasHere) {
  const left = `${who(view, seat)} ${wasHere ? "has left the game" : "is not connected"}.`;
  if (view.status === "placing" && !view.seats[seat].commitment && view.deadline) {
    return `${left} When the clock runs out their ships are placed for them.`;
  }
  const limit = view.rules.turn_seconds;
  const when = limit ? "If their turn time runs out" : "After a week without a move";
  const firedByThen = view.shots.length + (view.turn === seat ? 0 : 1);
  const rival = view.you === null ? `${who(view, 1 - seat)} wins` : "you win";
  return `${left} ${when}, ${firedByThen < 2 ? "the game is called off" : rival}.`;
}
