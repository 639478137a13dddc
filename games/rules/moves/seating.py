"""Making a game, filling its seats, and asking for the next."""

from datetime import datetime
from random import Random

from games.rules import endings
from games.rules.clock import restart_clock
from games.rules.commitments import (
    memory_seed,
    new_secret,
    seed_commitment,
)
from games.rules.game import Game, Person, Rules, Seat
from games.rules.i18n import gettext as _
from games.rules.moves.checks import require_status
from games.rules.moves.placing import committed
from games.rules.refusal import Refusal


def create(
    game_id: str,
    creator: Person,
    opponent: Seat,
    rules: Rules,
    now: datetime,
    chance: Random,
    *,
    public: bool = False,
    rated: bool = False,
    invited: Person | None = None,
    tournament: str | None = None,
    listed: bool = True,
    league_ends_at: datetime | None = None,
) -> Game:
    """A new game. `opponent` is an empty seat, a person's, or a bot's with its fleet."""
    seed, paired = new_secret(chance), opponent.player or opponent.bot
    bot_salt = new_secret(chance) if opponent.bot else ""
    if opponent.memory is not None:
        seed = memory_seed(game_id, opponent.memory, bot_salt)
    game = Game(
        id=game_id,
        format=rules.format,
        rules=rules,
        public=public,
        seats=(Seat(player=creator), opponent),
        seed=seed,
        seed_commitment=seed_commitment(game_id, opponent.bot, seed),
        created_at=now,
        status="placing" if paired else "waiting",
        paired_at=now if paired else None,
        rated=rated,
        invited=invited,
        tournament=tournament,
        listed=listed,
        due_at=league_ends_at,
    )
    if opponent.bot:
        game = committed(game, 1, opponent.fleet, bot_salt, "bot")
    return restart_clock(game, now)


def join(
    game: Game, person: Person, now: datetime, *, rated: bool = False, creator_is_away: bool = False
) -> Game:
    if game.seat_of(person.id) is not None:
        return game
    if game.invited and game.invited.id != person.id:
        raise Refusal("forbidden", _("This is a challenge to somebody else. You can watch."))
    creator = game.seats[0].player
    if game.status == "waiting" and game.public and creator and creator.program != person.program:
        raise Refusal("forbidden", _("A quick match pairs programs only with each other."))
    if game.seats[1].player or game.seats[1].bot:
        raise Refusal("game_full", _("Both seats are taken. You can watch this game."))
    require_status(game, "waiting")
    if game.public and game.may_place(0):
        raise Refusal("wrong_status", _("That player has not placed their ships yet."))
    joined = game.with_seat(1, player=person).next_version(
        status="placing",
        paired_at=now,
        rated=rated and not game.restored,
        held_for=0 if creator_is_away and game.waits_for_absent_players else None,
    )
    return restart_clock(joined, now)


def arrive(game: Game, seat: int, now: datetime, *, other_is_away: bool = False) -> Game:
    """This seat knows that the game has begun. The other may have tired of waiting for it."""
    if game.held_for != seat:
        return game
    held_for = 1 - seat if other_is_away and game.may_place(1 - seat) else None
    return restart_clock(game.next_version(held_for=held_for), now)


def move_to_own_pace(game: Game, next_id: str, now: datetime) -> Game:
    """Signed terms never change, so a live invitation or search ends, and points to a new game."""
    if game.end_reason == "moved":
        return game
    require_status(game, "waiting")
    if game.rules.pace == "own":
        raise Refusal("wrong_status", _("This game is at your own pace already."))
    moved = game.next_version(end_reason="moved", rematch=next_id)
    return endings.finish(moved, endings.ABORTED, now)


def decline(game: Game, player_id: str, now: datetime) -> Game:
    if not (game.invited and game.invited.id == player_id):
        raise Refusal("forbidden", _("Only the player who was challenged can decline."))
    if game.ended_by == 1 and not game.seats[1].player:
        return game
    require_status(game, "waiting")
    return endings.forfeit(game, 1, "declined", now)


def offer_rematch(game: Game, seat: int, next_id: str) -> Game:
    """Once both seats have asked, the game points to `next_id`. A bot always agrees."""
    require_status(game, "finished")
    other = game.seats[1 - seat]
    if not (other.player or other.bot):
        raise Refusal("wrong_status", _("Nobody joined this game. Start a new one instead."))
    if game.seats[seat].wants_rematch:
        return game
    if other.bot:
        game = game.with_seat(1 - seat, wants_rematch=True)
    rematch = next_id if game.seats[1 - seat].wants_rematch else None
    return game.with_seat(seat, wants_rematch=True).next_version(rematch=rematch)


def withdraw_rematch(game: Game, seat: int) -> Game:
    require_status(game, "finished")
    if game.rematch:
        raise Refusal("wrong_status", _("The rematch has been accepted already."))
    if not game.seats[seat].wants_rematch:
        return game
    return game.with_seat(seat, wants_rematch=False).next_version()
