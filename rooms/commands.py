"""Everything that players, bots, the referee and the host can do to a game.

Each command hands a pure move to `store`, having supplied the time and the chance it needs.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from random import SystemRandom

from django.conf import settings
from django.db.models import F

from bots.roster import BOTS
from games import limits
from games.ids import new_id
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules import clock, moves
from games.rules.fleet import parse_draft
from games.rules.game import BOT_SEAT, Game, Person, Rules, Seat
from games.rules.refusal import Refusal
from rooms import store
from rooms.bodies import Body, read_fleet, read_shot
from rooms.store import Outcome

chance = SystemRandom()


def create(creator: Person, rules: Rules, *, bot: str | None = None, public: bool = False) -> Game:
    game = moves.create(new_id(), creator, _seat_for(bot), rules, now(), chance, public=public)
    return store.insert(game)


def join(game_id: str, person: Person) -> Outcome:
    def move(game: Game) -> Game:
        if game.status == "waiting" and game.seat_of(person.id) is None:
            require_room_for_a_game(person.id)
        return moves.join(game, person, now())

    return store.change(game_id, move)


def play(command: str, game_id: str, player_id: str, body: Callable[[], Body]) -> Outcome:
    """One of `SEATED`. The body is read last: a missing game or seat is the graver fault."""

    def move(game: Game) -> Game:
        seat = game.seat_of(player_id)
        if seat is None:
            raise Refusal("not_seated", "You have no seat in this game, so you can only watch.")
        return SEATED[command](game, seat, body())

    return store.change(game_id, move)


def fire(game_id: str, seat: int, square: int, n: int | None) -> Outcome:
    return store.change(game_id, lambda game: moves.fire(game, seat, square, n, now()))


def fire_for_bot(game_id: str, square: int, n: int) -> Outcome:
    """A worker's reply can only ever move a bot, whichever game it names."""

    def move(game: Game) -> Game:
        return moves.fire(game, BOT_SEAT, square, n, now()) if game.bot_on_turn else game

    return store.change(game_id, move)


def run_out(game_id: str, noticed_at: datetime) -> Outcome:
    def move(game: Game) -> Game:
        still_due = game.due_at is not None and game.due_at <= noticed_at
        return moves.run_out(game, now(), chance) if still_due else game

    return store.change(game_id, move)


def forgive_outage(game_id: str) -> Outcome:
    return store.change(game_id, lambda game: clock.forgive_outage(game, now()))


def cancel(game_id: str) -> Outcome:
    return store.change(game_id, lambda game: moves.cancel(game, now()))


def resign_all(player_id: str) -> None:
    def move(game: Game) -> Game:
        seat = game.seat_of(player_id)
        assert seat is not None
        return game if game.status == "finished" else moves.resign(game, seat, now())

    for game_id in _open_games(player_id):
        store.change(game_id, move)


def show_new_name(player_id: str) -> None:
    """A name is part of the view, so the games under way get a new version."""
    for game_id in _open_games(player_id):
        store.change(game_id, lambda game: replace(game, version=game.version + 1))


def show_lost_name(player_id: str) -> None:
    """A deleted name must leave finished games too. Their sockets notice the new version."""
    StoredGame.objects.of(player_id).update(version=F("version") + 1)


def require_room_for_a_game(player_id: str) -> None:
    most = limits.MAX_OPEN_GAMES_PER_PLAYER
    if settings.RATE_LIMITS and len(_open_games(player_id)) >= most:
        detail = f"You have {most} unfinished games. Finish or resign one."
        raise Refusal("rate_limited", detail, retry_after=60)


def _rematch(game: Game, seat: int, body: Body) -> Game:
    offered = moves.offer_rematch(game, seat, new_id())
    if offered is game:
        return game
    mine, other = game.seats[seat].player, game.seats[1 - seat].player
    if other and not Player.objects.filter(pk=other.id, is_active=True).exists():
        raise Refusal("wrong_status", "Your opponent has left the site. Start a new game instead.")
    creator, second = game.seats
    assert mine
    assert creator.player
    limits.NEW_GAMES.spend(mine.id)
    require_room_for_a_game(mine.id)
    if offered.rematch:
        opponent = Seat(player=second.player) if second.player else _seat_for(second.bot)
        following = moves.create(
            offered.rematch, creator.player, opponent, game.rules, now(), chance, public=game.public
        )
        store.insert(following)
    return offered


def _seat_for(bot: str | None) -> Seat:
    return Seat(bot=bot, fleet=BOTS[bot].place(chance)) if bot else Seat()


def _open_games(player_id: str) -> list[str]:
    games = StoredGame.objects.unfinished().of(player_id)
    return list(games.order_by("pk").values_list("pk", flat=True))


SEATED: dict[str, Callable[[Game, int, Body], Game]] = {
    "draft": lambda game, seat, body: moves.save_draft(game, seat, parse_draft(body.get("fleet"))),
    "fleet": lambda game, seat, body: moves.confirm(game, seat, *read_fleet(body), now(), chance),
    "shot": lambda game, seat, body: moves.fire(game, seat, *read_shot(body), now()),
    "resign": lambda game, seat, body: moves.resign(game, seat, now()),
    "rematch": _rematch,
}
