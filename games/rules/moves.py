"""Every way a game can change.

Each move returns the next game, or the very same object if the move was a harmless repeat, or
raises a `Refusal`. The order of the checks in a move is the order of precedence of their codes.
"""

from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Any

from games.rules.board import SQUARE_NAMES
from games.rules.clock import restart_clock
from games.rules.commitments import coin_toss, fleet_commitment, new_secret, seed_commitment
from games.rules.fleet import Fleet
from games.rules.game import Ending, Game, Person, Rules, Seat, Status
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal

_NOT_NOW = {
    "waiting": "The game is still waiting for an opponent.",
    "placing": "Ships are still being placed.",
    "playing": "The game is under way.",
    "finished": "The game is over.",
}


def create(
    game_id: str,
    creator: Person,
    opponent: Seat,
    rules: Rules,
    now: datetime,
    chance: Random,
    *,
    public: bool = False,
) -> Game:
    """A new game. `opponent` is an empty seat, a person's, or a bot's with its fleet."""
    seed = new_secret(chance)
    if opponent.bot:
        opponent = _committed(game_id, 1, opponent, opponent.fleet, new_secret(chance))
    game = Game(
        id=game_id,
        rules=rules,
        public=public,
        seats=(Seat(player=creator), opponent),
        seed=seed,
        seed_commitment=seed_commitment(game_id, opponent.bot, seed),
        created_at=now,
        status="placing" if opponent.player or opponent.bot else "waiting",
    )
    return restart_clock(game, now)


def join(game: Game, person: Person, now: datetime) -> Game:
    if game.seat_of(person.id) is not None:
        return game
    if game.seats[1].player or game.seats[1].bot:
        raise Refusal("game_full", "Both seats are taken. You can watch this game.")
    _require(game, "waiting")
    return restart_clock(_next(_seated(game, 1, Seat(player=person)), status="placing"), now)


def save_draft(game: Game, seat: int, draft: Fleet) -> Game:
    """A draft is private, so it does not move the version."""
    _require_unlocked(game, seat)
    if game.seats[seat].draft == draft:
        return game
    return _seated(game, seat, replace(game.seats[seat], draft=draft))


def confirm(
    game: Game, seat: int, fleet: Fleet, salt: str | None, now: datetime, chance: Random
) -> Game:
    mine = game.seats[seat]
    if mine.fleet == fleet and salt in (None, mine.salt):
        return game
    _require_unlocked(game, seat)
    committed = _committed(game.id, seat, mine, fleet, salt or new_secret(chance))
    return _start_if_ready(_next(_seated(game, seat, committed)), now)


def fire(game: Game, seat: int, square: int, n: int | None, now: datetime) -> Game:
    upcoming = len(game.squares) + 1
    if n and n < upcoming and (game.shooter(n), game.squares[n - 1]) == (seat, square):
        return game
    _require(game, "playing")
    if n not in (None, upcoming):
        raise Refusal("stale_shot", f"The next shot is number {upcoming}. Reload the game.", "n")
    if game.turn != seat:
        raise Refusal("not_your_turn", "It is not your turn. Wait for the other side to fire.")
    earlier = game.fired_by(seat)
    if square in earlier:
        detail = f"You have already fired at {SQUARE_NAMES[square]}. Choose another square."
        raise Refusal("already_fired", detail, "square")
    fired = _next(game, squares=game.squares + bytes([square]))
    targets = game.seats[1 - seat].fleet
    if all(each == square or each in earlier for ship in targets for each in ship.squares):
        return _finished(fired, "sunk", seat, now)
    return restart_clock(fired, now)


def resign(game: Game, seat: int, now: datetime) -> Game:
    _require(game, "waiting", "placing", "playing")
    return _forfeited(game, seat, "resigned", now)


def cancel(game: Game, now: datetime) -> Game:
    _require(game, "waiting", "placing", "playing")
    return _finished(_next(game), "cancelled", None, now)


def run_out(game: Game, now: datetime, chance: Random) -> Game:
    """What happens when `due_at` passes."""
    if game.due_at is None or now < game.due_at:
        return game
    if game.bot_on_turn:
        return restart_clock(game, now)
    if game.status == "placing" and game.deadline:
        for number, seat in enumerate(game.seats):
            if not seat.fleet:
                fleet, salt = random_fleet(chance, seat.draft), new_secret(chance)
                game = _seated(game, number, _committed(game.id, number, seat, fleet, salt))
        return _start_if_ready(_next(game), now)
    return _forfeited(game, game.turn or 0, "timeout", now)


def offer_rematch(game: Game, seat: int, next_id: str) -> Game:
    """Once both seats have asked, the game points to `next_id`. A bot always agrees."""
    _require(game, "finished")
    other = game.seats[1 - seat]
    if not (other.player or other.bot):
        raise Refusal("wrong_status", "Nobody joined this game. Start a new one instead.")
    if game.seats[seat].wants_rematch:
        return game
    if other.bot:
        game = _seated(game, 1 - seat, replace(other, wants_rematch=True))
    game = _seated(game, seat, replace(game.seats[seat], wants_rematch=True))
    return _next(game, rematch=next_id if game.seats[1 - seat].wants_rematch else None)


def _require(game: Game, *statuses: Status) -> None:
    if game.status not in statuses:
        raise Refusal("wrong_status", _NOT_NOW[game.status])


def _require_unlocked(game: Game, seat: int) -> None:
    if game.seats[seat].fleet:
        raise Refusal("fleet_locked", "Your fleet is confirmed and cannot change.")
    _require(game, "placing")


def _next(game: Game, **changes: Any) -> Game:
    return replace(game, version=game.version + 1, **changes)


def _seated(game: Game, number: int, seat: Seat) -> Game:
    return replace(game, seats=(seat, game.seats[1]) if number == 0 else (game.seats[0], seat))


def _committed(game_id: str, number: int, seat: Seat, fleet: Fleet, salt: str) -> Seat:
    commitment = fleet_commitment(game_id, number, fleet, salt)
    return replace(seat, fleet=fleet, salt=salt, commitment=commitment, draft=())


def _start_if_ready(game: Game, now: datetime) -> Game:
    zero, one = (seat.commitment for seat in game.seats)
    if not (zero and one):
        return game
    return restart_clock(
        replace(game, status="playing", first=coin_toss(game.seed, zero, one)), now
    )


def _forfeited(game: Game, loser: int, ending: Ending, now: datetime) -> Game:
    if len(game.squares) < 2:
        return _finished(_next(game), "aborted", None, now)
    return _finished(_next(game), ending, 1 - loser, now)


def _finished(game: Game, ending: Ending, winner: int | None, now: datetime) -> Game:
    zero, one = (replace(seat, draft=()) for seat in game.seats)
    return replace(
        game,
        status="finished",
        seats=(zero, one),
        ending=ending,
        winner=winner,
        finished_at=now,
        due_at=None,
    )
