"""The one door by which a game leaves the server. Whatever is not named here stays inside."""

from datetime import UTC, datetime
from typing import Any

from games.rules.board import SQUARE_NAMES
from games.rules.fleet import fleet_json
from games.rules.game import Game, Seat, Shot

FORMAT = 1

Json = dict[str, Any]


def view(game: Game, you: int | None, now: datetime) -> Json:
    """The game as seat `you` may see it; None is a spectator."""
    over = game.status == "finished"
    return {
        "format": FORMAT,
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "rules": game.rules._asdict(),
        "public": game.public,
        "you": you,
        "seats": [
            _seat_view(seat, own=number == you, over=over) for number, seat in enumerate(game.seats)
        ],
        "seed_commitment": game.seed_commitment,
        "seed": game.seed if over else None,
        "first": game.first,
        "turn": game.turn,
        "deadline": timestamp(game.deadline),
        "now": timestamp(now),
        "shots": [shot_view(shot) for shot in game.shots()],
        "winner": game.winner,
        "ending": game.ending,
        "rematch_offers": [seat.wants_rematch for seat in game.seats],
        "rematch": game.rematch,
        "created_at": timestamp(game.created_at),
        "finished_at": timestamp(game.finished_at),
    }


def last_shot_view(game: Game) -> Json:
    """All that an ordinary shot changes, the same for every viewer."""
    return {
        "version": game.version,
        "shot": shot_view(game.shot(len(game.squares))),
        "turn": game.turn,
        "deadline": timestamp(game.deadline),
    }


def shot_view(shot: Shot) -> Json:
    square, result, sunk = shot.answer
    told = {"n": shot.n, "seat": shot.seat, "square": SQUARE_NAMES[square], "result": result}
    return told | {"ship": sunk.ship, "position": sunk.position} if sunk else told


def timestamp(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _seat_view(seat: Seat, *, own: bool, over: bool) -> Json:
    revealed = bool(seat.fleet) and (own or over)
    shown = {
        "player": seat.player._asdict() if seat.player else None,
        "bot": seat.bot,
        "commitment": seat.commitment,
        "fleet": fleet_json(seat.fleet) if revealed else None,
        "salt": seat.salt if revealed else None,
    }
    return shown | {"draft": fleet_json(seat.draft)} if own else shown
