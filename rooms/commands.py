"""Everything that players, bots, the referee and the host can do to a game.

Each command hands a pure move to `store`, having supplied the time and the chance it needs.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from bots.roster import BOTS, LEVELS
from games import limits
from games.hosting.current import require_unpaused
from games.ids import new_id
from games.levels import level_of
from games.memory.fleets import recall
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules import clock, moves
from games.rules.game import BOT_SEAT, EndReason, Game, Person, Rules, Seat
from games.rules.refusal import Refusal
from games.storage.locks import advisory_lock
from rooms import fair_play, presence, store
from rooms.bodies import (
    Body,
    own_pace_timers,
    read_answer,
    read_draft,
    read_fleet,
    read_seal,
    read_shot,
)
from rooms.store import Stored

chance = SystemRandom()


def create(creator: Person, rules: Rules, *, bot: str | None = None, **terms: Any) -> Game:
    """`terms` are the keywords of `moves.create`."""
    opponent = _bot_seat(bot, creator, rules, terms.get("tournament")) if bot else Seat()
    return store.insert(moves.create(new_id(), creator, opponent, rules, now(), chance, **terms))


def create_paired(one: Person, other: Person, rules: Rules, **terms: Any) -> Game:
    return store.insert(moves.create(new_id(), one, Seat(other), rules, now(), chance, **terms))


def join(game_id: str, person: Person) -> Stored:
    def move(game: Game) -> Game:
        creator, rated = game.seats[0].player, False
        if creator and game.status == "waiting" and creator.id != person.id:
            require_unpaused()
            require_room_for_a_game(person.id)
            if game.public:
                fair_play.require_no_wait(person.id)
                rated = fair_play.is_rated(creator.id, person.id)
        away = game.waits_for_absent_players and presence.has_left(game.id, 0)
        return moves.join(game, person, now(), rated=rated, creator_is_away=away)

    return store.change(game_id, move)


def play(command: str, game_id: str, player_id: str, body: Callable[[], Body]) -> Stored:
    """One of `SEATED`. The body is read last: a missing game or seat is the graver fault."""

    def move(game: Game) -> Game:
        seat = game.seat_of(player_id)
        if seat is None:
            raise not_seated()
        if game.held_for == seat or (command == "ready" and game.waits_for_absent_players):
            presence.mark_back(game.id, seat)
        if game.held_for == seat:
            other_is_away = presence.has_left(game.id, 1 - seat)
            game = moves.arrive(game, seat, now(), other_is_away=other_is_away)
        return SEATED[command](game, seat, body())

    return store.change(game_id, move)


def not_seated() -> Refusal:
    return Refusal("not_seated", _("You have no seat in this game, so you can only watch."))


def fire_for_bot(game_id: str, square: int, n: int) -> Stored:
    """A worker's reply can only ever move a bot, whichever game it names."""

    def move(game: Game) -> Game:
        return moves.fire(game, BOT_SEAT, square, n, now()) if game.bot_on_turn else game

    return store.change(game_id, move)


def run_out(game_id: str, noticed_at: datetime) -> Stored:
    def move(game: Game) -> Game:
        still_due = game.due_at is not None and game.due_at <= noticed_at
        return moves.run_out(game, now(), chance) if still_due else game

    return store.change(game_id, move)


def extend_after_outage(game_id: str, grace: timedelta) -> Stored:
    return store.change(game_id, lambda game: clock.extend_after_outage(game, now(), grace))


def cancel(game_id: str, reason: EndReason = "host") -> Stored:
    return store.change(game_id, lambda game: moves.cancel(game, now(), reason))


def lapse_rematch(game_id: str) -> Stored:
    return store.change(game_id, _without_lapsed_offers)


def decline(game_id: str, player_id: str) -> Stored:
    return store.change(game_id, lambda game: moves.decline(game, player_id, now()))


def forfeit(game_id: str, player_id: str, reason: EndReason) -> Stored:
    def move(game: Game) -> Game:
        seat = game.seat_of(player_id)
        assert seat is not None
        return moves.forfeit(game, seat, reason, now())

    return store.change(game_id, move)


def forfeit_all(player_id: str, reason: EndReason) -> None:
    for game_id in StoredGame.objects.unfinished().ids_of(player_id):
        forfeit(game_id, player_id, reason)


def show_new_name(player_id: str) -> None:
    """A name is part of the view, so the games under way get a new version."""
    for game_id in StoredGame.objects.unfinished().ids_of(player_id):
        show_again(game_id)


def show_again(game_id: str) -> None:
    store.change(game_id, Game.next_version)


def require_room_for_a_game(player_id: str) -> None:
    most = limits.MAX_OPEN_GAMES_PER_PLAYER
    undecided = StoredGame.objects.unfinished().filter(decided_at=None)
    outside_leagues = undecided.exclude(pace="own", tournament__isnull=False)
    if settings.RATE_LIMITS and len(outside_leagues.ids_of(player_id)) >= most:
        detail = _("You have %(count)s unfinished games. Finish or resign one.")
        raise Refusal("rate_limited", detail % {"count": most}, retry_after=60)


def require_room_for_a_fleet(player_id: str) -> None:
    """Even with limits off, since the lobby is everybody's."""
    advisory_lock(f"fleets of {player_id}")
    most = limits.MAX_WAITING_FLEETS_PER_PLAYER
    if StoredGame.objects.left_for_strangers().filter(player_0=player_id).count() >= most:
        detail = _("You have left %(count)s fleets already. Withdraw one, or wait for a visitor.")
        raise Refusal("rate_limited", detail % {"count": most}, retry_after=60)


def _rematch(game: Game, seat: int, body: Body) -> Game:
    if game.status == "finished":
        presence.mark_back(game.id, seat)
    current = _without_lapsed_offers(game)
    offered = moves.offer_rematch(current, seat, new_id())
    if offered is current:
        return current
    mine, other = game.seats[seat].player, game.seats[1 - seat].player
    if other and not Player.objects.filter(pk=other.id, is_active=True).exists():
        detail = _("Your opponent has left the site. Start a new game instead.")
        raise Refusal("wrong_status", detail)
    assert mine
    require_unpaused()
    limits.NEW_GAMES.spend(mine.id)
    require_room_for_a_game(mine.id)
    if offered.rematch:
        store.insert(_next_game(game, offered.rematch))
    return offered


def _own_pace(game: Game, seat: int, body: Body) -> Game:
    moved, creator = moves.move_to_own_pace(game, new_id(), now()), game.seats[seat].player
    if moved is not game:
        assert creator
        assert moved.rematch
        if game.public:
            require_room_for_a_fleet(creator.id)
        rules = game.rules._replace(pace="own", claim=False, **own_pace_timers({}))
        terms: dict[str, Any] = {"public": game.public, "invited": game.invited}
        store.insert(moves.create(moved.rematch, creator, Seat(), rules, now(), chance, **terms))
    return moved


def _next_game(game: Game, next_id: str) -> Game:
    creator, second = (seat.player for seat in game.seats)
    assert creator
    opponent = Seat(player=second)
    if bot := game.seats[BOT_SEAT].bot:
        opponent = _bot_seat(LEVELS[level_of(bot)].version, creator, game.rules)
    rated = bool(game.public and second and fair_play.is_rated(creator.id, second.id))
    return moves.create(
        next_id, creator, opponent, game.rules, now(), chance, public=game.public, rated=rated
    )


def _without_lapsed_offers(game: Game) -> Game:
    for number in (0, 1):
        offering = game.status == "finished" and presence.matters(game, number)
        if offering and presence.has_gone(game.id, number):
            game = moves.withdraw_rematch(game, number)
    return game


def _bot_seat(version: str, player: Person, rules: Rules, tournament: str | None = None) -> Seat:
    bot = BOTS[version]
    memory = recall(player.id, rules.ruleset, tournament) if bot.remembers else None
    return Seat(bot=version, fleet=bot.place(chance, rules.ruleset), memory=memory)


def _draft(game: Game, seat: int, body: Body) -> Game:
    return moves.save_draft(game, seat, *read_draft(body, game.rules.ruleset))


def _fleet(game: Game, seat: int, body: Body) -> Game:
    fleet, salt, placer = read_fleet(body, game.rules.ruleset)
    return moves.confirm(game, seat, fleet, salt, now(), chance, placer)


def _seal(game: Game, seat: int, body: Body) -> Game:
    commitment, placer = read_seal(body)
    return moves.seal(game, seat, commitment, now(), placer)


def _answer(game: Game, seat: int, body: Body) -> Game:
    return moves.answer_shot(game, seat, *read_answer(body, game.rules.ruleset), now())


# What a seated player can send, by its frame's type.
SEATED: dict[str, Callable[[Game, int, Body], Game]] = {
    "draft": _draft,
    "fleet": _fleet,
    "seal": _seal,
    "shot": lambda game, seat, body: moves.fire(game, seat, *read_shot(body), now()),
    "answer": _answer,
    "resign": lambda game, seat, body: moves.resign(game, seat, now()),
    "claim": lambda game, seat, body: moves.claim(game, seat, now()),
    "ready": lambda game, seat, body: game,  # like any command, it shows that the seat is here
    "own_pace": _own_pace,
    "call_off": lambda game, seat, body: moves.call_off(game, now()),
    "rematch": _rematch,
    "withdraw_rematch": lambda game, seat, body: moves.withdraw_rematch(game, seat),
}
