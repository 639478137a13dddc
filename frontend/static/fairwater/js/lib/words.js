// What players and shots are called.

import { asName } from "./dom.js";
import { gettext, pgettext } from "./i18n.js";
import { kindName } from "./names.js";

/** @import { Seat, Shot, View } from "../rules/view.js" */

/** @type {Record<string, () => string>} */
const BOT_NAMES = {
  easy: () => gettext("Easy bot"),
  medium: () => gettext("Medium bot"),
  hard: () => gettext("Hard bot"),
  expert: () => gettext("Expert bot"),
};

/**
 * A name that the site made up is in the page's language. The twin of `player_name` in templates.
 * @param {string | null} name
 */
function playerName(name) {
  const number = name?.match(/^Guest ([0-9]{4})$/)?.[1];
  return number ? gettext("Guest %(number)s", { number }) : (name ?? gettext("A former player"));
}

/** @param {Pick<Seat, "bot" | "player">} seat */
export function seatName({ bot, player }) {
  const level = bot?.split("/")[0] ?? "";
  if (bot) return Object.hasOwn(BOT_NAMES, level) ? BOT_NAMES[level]() : bot;
  return player ? playerName(player.name) : gettext("Nobody");
}

/**
 * For the page, which must tell a name that somebody chose from the site's own words.
 * @param {Pick<Seat, "bot" | "player">} seat
 */
export const markedName = (seat) => (seat.player?.name ? asName(seatName(seat)) : seatName(seat));

/** @type {(seat: Pick<Seat, "bot" | "player">, name?: string) => string} */
export const labelledName = (seat, name = markedName(seat)) =>
  seat.player?.program ? gettext("%(name)s (program)", { name }) : name;

/**
 * The parameters of a sentence about this seat. A watcher must be able to tell namesakes apart.
 * @type {(view: View, seat: number) => { name: string }}
 */
export function named({ seats, you }, seat) {
  const [name, other] = [markedName(seats[seat]), markedName(seats[1 - seat])];
  if (you !== null || name !== other) return { name };
  return { name: gettext("%(name)s (%(number)s)", { name, number: seat + 1 }) };
}

/**
 * For a label. A sentence about the viewer needs wording of its own.
 * @type {(view: View, seat: number) => string}
 */
export const who = (view, seat) =>
  seat === view.you ? gettext("You") : labelledName(view.seats[seat], named(view, seat).name);

/** @param {Shot} shot */
export function outcome({ result, ship }) {
  if (ship) return gettext("%(ship)s sunk", { ship: kindName(ship) });
  return result === "miss" ? pgettext("result", "miss") : pgettext("result", "hit");
}

/** @type {(view: View, shot: Shot) => string} */
export function shotSentence(view, shot) {
  const told = { ...named(view, shot.seat), square: shot.square, result: outcome(shot) };
  return shot.seat === view.you
    ? gettext("You fired at %(square)s: %(result)s.", told)
    : gettext("%(name)s fired at %(square)s: %(result)s.", told);
}
