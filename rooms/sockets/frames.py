"""The frames that the server sends, as text."""

import orjson

from games.keys.keyring import keyring
from games.now import now
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.view import Json, last_event_view, timestamp, view


def state(game: Game, you: int | None) -> str:
    return _frame("state", {"game": keyring.sign_view(view(game, you, now()))})


def last_event(game: Game) -> str:
    shown = last_event_view(game)
    return _frame("shot" if "shot" in shown else "fired", keyring.sign_event(game.id, shown))


def presence(online: list[bool]) -> str:
    return _frame("presence", {"online": online})


def pong(game: Game) -> str:
    return _frame("pong", {"now": timestamp(now()), "version": game.version})


def error(refusal: Refusal, command: str | None = None) -> str:
    return _frame("error", refusal.as_json() | ({"command": command} if command else {}))


def holds_a_record(frame: str) -> bool:
    """Whether it shows a finished game. No name can fake this, as its quotes would be escaped."""
    return '"status":"finished"' in frame


def _frame(kind: str, fields: Json) -> str:
    return orjson.dumps({"type": kind, **fields}).decode()
