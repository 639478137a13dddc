// What a list says about a game.

import { gettext } from "../lib/i18n.js";
import { rulesetName } from "../lib/names.js";
import { duration } from "../lib/times.js";
import { labelledName, markedName } from "../lib/words.js";
import { rulesetOf } from "../rules/rulesets.js";

/** @import { ListedGame, OwnGame } from "../lib/feed.js" */
/** @import { Row } from "./live-list.js" */

/** @typedef {ListedGame["seats"][number]} ListedSeat */

/**
 * Guests may share a name. Among these seats, those who do also get the start of their id.
 * @type {(seats: ListedSeat[]) => (seat: ListedSeat) => string}
 */
const namesAmong = (seats) => (seat) => {
  const [name, id] = [markedName(seat), seat.player?.id];
  const others = seats.filter(({ player }) => player?.id !== id);
  const shared = others.some((other) => markedName(other).toLowerCase() === name.toLowerCase());
  const tag = shared && id?.slice(0, 4);
  return labelledName(seat, tag ? gettext("%(name)s #%(tag)s", { name, tag }) : name);
};

/** @param {(string | false | null)[]} parts a line may break only between them */
const joined = (parts) =>
  parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : [])).join(" · ");

/** @param {ListedGame} game */
function terms(game) {
  const { placement_seconds: place, turn_seconds: turn, pace } = game.rules;
  if (pace === "own") return [rulesetName(rulesetOf(game)), gettext("At your own pace")];
  const untimed = place ? gettext("No turn clock") : gettext("No clock");
  const clock = turn ? gettext("%(time)s a turn", { time: duration(turn) }) : untimed;
  return [rulesetName(rulesetOf(game)), clock];
}

/** @type {(seeks: ListedGame[]) => Row[]} */
export function seekRows(seeks) {
  const nameOf = namesAmong(seeks.map(({ seats }) => seats[0]));
  return seeks.map((game) => {
    const { placement_seconds: place } = game.rules;
    const placing = place ? [gettext("%(time)s to place", { time: duration(place) })] : [];
    const detail = joined([...terms(game), ...placing]);
    const title = nameOf(game.seats[0]);
    const badge = game.rules.pace === "own" ? gettext("Play now") : gettext("Accept");
    return { id: game.id, title, detail, badge, urgent: true };
  });
}

/** @type {(games: ListedGame[]) => Row[]} */
export function watchRows(games) {
  const nameOf = namesAmong(games.flatMap(({ seats }) => seats));
  return games.map((game) => {
    const [first, second] = game.seats.map(nameOf);
    const title = gettext("%(first)s against %(second)s", { first, second });
    return { id: game.id, title, detail: joined(terms(game)), badge: gettext("Watch") };
  });
}

/** @type {(game: OwnGame) => ListedSeat} */
const rivalIn = ({ seats, you, invite }) =>
  you === 0 && invite ? { player: invite, bot: null } : seats[you === 0 ? 1 : 0];

/** @type {(game: OwnGame, name: string) => Omit<Row, "id" | "detail">} */
function standing(game, name) {
  if (game.you === null) {
    const title = gettext("%(name)s challenges you", { name });
    return { title, badge: gettext("Reply"), urgent: true };
  }
  if (game.status === "waiting") {
    let title = game.public ? gettext("Looking for an opponent") : gettext("Your invitation");
    if (game.invite) title = gettext("Your challenge to %(name)s", { name });
    if (game.to_place) return { title, badge: gettext("Place your fleet"), urgent: true };
    if (game.public && game.rules.pace === "own") title = gettext("Your fleet is waiting");
    return { title, badge: gettext("Waiting") };
  }
  const title = gettext("Against %(name)s", { name });
  if (game.to_place) return { title, badge: gettext("Place your fleet"), urgent: true };
  if (game.decision) {
    // A loser's reveal matters only in its turn, should the winner's have failed.
    const won = game.decision.winner === game.you;
    if (game.to_reveal && (won || game.your_turn)) {
      return { title, badge: gettext("Reveal your fleet"), urgent: true };
    }
    return { title, badge: won ? gettext("Decided") : gettext("You lost") };
  }
  if (game.your_turn) return { title, badge: gettext("Your turn"), urgent: true };
  return { title, badge: gettext("Their move") };
}

/** @type {(one: Row, other: Row) => number} */
export const urgentFirst = (one, other) => Number(other.urgent ?? 0) - Number(one.urgent ?? 0);

/** @type {(games: OwnGame[]) => Row[]} those that need the player come first */
export function ownRows(games) {
  const nameOf = namesAmong(games.map(rivalIn));
  /** @type {Row[]} */
  const rows = games.map((game) => {
    const [ruleset, clock] = terms(game);
    const detail = [game.tournament && gettext("Tournament"), ruleset, !game.decision && clock];
    return { id: game.id, detail: joined(detail), ...standing(game, nameOf(rivalIn(game))) };
  });
  return rows.sort(urgentFirst);
}
