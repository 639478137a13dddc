"""All that is ever shown of a game. Whatever is not named here stays on the server."""

from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, cast

from games.rules.battle import Battle
from games.rules.board import SQUARE_NAMES
from games.rules.clock import deadline
from games.rules.events import EVENT_BYTES, TIME_STARTS, Fired, Shot, milliseconds_of, unpack
from games.rules.fleet import fleet_json
from games.rules.game import Game, Rules, Seat
from games.rules.memory import memory_json
from games.rules.rulesets import RULESETS

Json = dict[str, Any]


def view(game: Game, you: int | None, now: datetime, *, with_shots: bool = True) -> Json:
    """The game as seat `you` may see it; None is a spectator."""
    over = game.status == "finished"
    unanswered = game.battle.unanswered
    return {
        "format": game.format,
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "rules": rules_view(game.rules),
        "public": game.public,
        "rated": game.rated,
        "invite": game.invited and game.invited._asdict(),
        "tournament": game.tournament,
        "restored": game.restored,
        "you": you,
        "seats": [
            _seat_view(seat, game.rules, own=number == you, over=over, seated=you is not None)
            for number, seat in enumerate(game.seats)
        ],
        "seed_commitment": game.seed_commitment,
        "seed": game.seed if over else None,
        "first": game.first,
        "turn": game.turn,
        "deadline": timestamp(deadline(game)),
        "overdue": game.overdue_since is not None,
        "held_for": game.held_for,
        "now": timestamp(now),
        "shots": _shot_views(game.battle) if with_shots else None,
        "awaiting": _awaiting(game),
        "unanswered": unanswered and _fired_view(unanswered),
        "decision": decision_view(game),
        "winner": game.winner,
        "ending": game.ending,
        "ended_by": game.ended_by,
        "end_reason": game.end_reason,
        "rematch_offers": [seat.wants_rematch for seat in game.seats],
        "rematch": game.rematch,
        "created_at": timestamp(game.created_at),
        "started_at": timestamp(game.started_at),
        "finished_at": timestamp(game.finished_at),
    }


def summary_view(game: Game) -> Json:
    """Enough to list a game, with nothing that a shot changes."""
    return {
        "id": game.id,
        "status": game.status,
        "rules": rules_view(game.rules),
        "public": game.public,
        "rated": game.rated,
        "invite": game.invited and game.invited._asdict(),
        "tournament": game.tournament,
        "seats": [
            {"player": seat.player and seat.player._asdict(), "bot": seat.bot}
            for seat in game.seats
        ],
    }


def decision_view(game: Game) -> Json | None:
    return game.decision and {"ending": game.decision.ending, "winner": game.decision.winner}


def rules_view(rules: Rules) -> Json:
    return rules._asdict() | {"ruleset": rules.ruleset.name}


def last_event_view(game: Game) -> Json:
    """All that an ordinary shot or answer changes, the same for every viewer."""
    event, due = game.battle.last_event, timestamp(deadline(game))
    assert event
    if isinstance(event, Fired):
        return {"version": game.version, **_fired_view(event), "deadline": due}
    shot = _timed_shot_view(event)
    return {"version": game.version, "shot": shot, "turn": game.turn, "deadline": due}


def shot_view(shot: Shot) -> Json:
    square, result, sunk = shot.answer
    told = {"n": shot.n, "seat": shot.seat, "square": SQUARE_NAMES[square], "result": result}
    return told | {"ship": sunk.ship, "position": sunk.position} if sunk else told


def timestamp(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat("T", "milliseconds")[:-6] + "Z"


def _awaiting(game: Game) -> Json | None:
    if game.status != "playing":
        return None
    if game.decision:
        return {"what": "reveal"}
    fired = game.battle.unanswered
    return {"what": "answer", "n": fired.n, "square": SQUARE_NAMES[fired.square]} if fired else None


def _shot_views(battle: Battle) -> list[Json]:
    log, ruleset, shots = battle.log, battle.ruleset.name, []
    for n in range(1, battle.shot_count + 1):
        packed = log[(n - 1) * EVENT_BYTES : n * EVENT_BYTES]
        told = _told(packed[:TIME_STARTS], ruleset)
        shots.append({**told, "n": n, "at": _time_text(packed)})
    return shots


@cache
def _told(untimed: bytes, ruleset: str) -> Json:
    """Shots are most of a view's cost, and but for their times only a few thousand differ."""
    return shot_view(cast(Shot, unpack(untimed, 0, RULESETS[ruleset])))


def _time_text(packed: bytes) -> str | None:
    minute, rest = divmod(milliseconds_of(packed), 60_000)
    return f"{_minute_text(minute)}:{rest / 1000:06.3f}Z" if minute else None


@lru_cache
def _minute_text(minute: int) -> str:
    return datetime.fromtimestamp(minute * 60, UTC).isoformat()[:16]


def _timed_shot_view(shot: Shot) -> Json:
    shown = shot_view(shot)
    shown["at"] = timestamp(shot.at)
    return shown


def _fired_view(fired: Fired) -> Json:
    square = SQUARE_NAMES[fired.square]
    return {"n": fired.n, "seat": fired.seat, "square": square, "at": timestamp(fired.at)}


def _ahead_view(shot: Shot) -> Json:
    shown = _timed_shot_view(shot)
    return {name: shown.get(name) for name in ("square", "result", "ship", "position", "at")}


def _seat_view(seat: Seat, rules: Rules, *, own: bool, over: bool, seated: bool) -> Json:
    revealed, rating = bool(seat.fleet) and (own or over), seat.rating
    ahead = Battle(rules.ruleset, None, seat.ahead).shots() if own or over else ()
    memory = seat.memory if seated or over else None
    shown = {
        "player": seat.player._asdict() if seat.player else None,
        "bot": seat.bot,
        "commitment": seat.commitment,
        "fleet": fleet_json(seat.fleet) if revealed else None,
        "salt": seat.salt if revealed else None,
        "sealed": seat.sealed,
        "placed_by": seat.placed_by,
        "memory": None if memory is None else memory_json(memory),
        "ahead": list(map(_ahead_view, ahead)),
        "rating": rating and {"before": rating.before, "after": rating.after},
        "skill": rating and {"mu": rating.mu, "sigma": rating.sigma},
    }
    if not own:
        return shown
    standby = seat.standby and seat.standby.commitment
    return shown | {"draft": fleet_json(seat.draft), "standby": standby}
