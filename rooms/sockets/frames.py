"""The frames that the server sends, as text."""

import orjson

from games.keys.keyring import keyring
from games.now import now
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.view import Json, last_event_view, timestamp, view


def state(game: Game, you: int | None) -> str:
    return encode("state", {"game": keyring.sign_view(view(game, you, now()))})


def last_event(game: Game) -> str:
    shown = last_event_view(game)
    return encode("shot" if "shot" in shown else "fired", keyring.sign_event(game.id, shown))


def presence(online: list[bool]) -> str:
    return encode("presence", {"online": online})


def said(seat: int, phrase: str) -> str:
    return encode("said", {"seat": seat, "phrase": phrase})


def pong(**fields: object) -> str:
    return encode("pong", {"now": timestamp(now()), **fields})


def error(refusal: Refusal, command: str | None = None) -> str:
    return encode("error", refusal.as_json() | ({"command": command} if command else {}))


def encode(kind: str, fields: Json) -> str:
    return orjson.dumps({"type": kind, **fields}).decode()
