"""Reads a record that nobody vouches for. Only its shape is judged here, not its honesty."""

import re
from typing import Any, NamedTuple

from games.rules.board import SQUARES, tidy
from games.rules.rulesets import CLASSIC

# A pattern for text once it is tidied and in lower case, and its name in an error.
_Form = tuple[str, str]
_ID = ("[a-z0-9]{1,64}", "letters and digits")
_WORD = ("[!-~]{1,64}", "a short word")
_HEX = ("[0-9a-f]{64}", "64 hex digits")
_SQUARE = ("[a-j](10|[1-9])", "a square from A1 to J10")
_RESULT = ("miss|hit|sunk", "miss, hit or sunk")
_ENDING = ("sunk|resigned|timeout|aborted|cancelled", "one of the five endings")
_LARGEST = 999_999_999
_MOST_ITEMS = 10_000


class Unreadable(Exception):
    """The input is not a finished record."""


class UnknownFormat(Exception):
    """The input is in a format that came after this verifier."""


class Seat(NamedTuple):
    player: str | None
    bot: str | None
    commitment: str | None
    fleet: dict[str, str | None] | None  # every ship is a key, in the order of CLASSIC.ships
    salt: str | None


class Shot(NamedTuple):
    n: int
    seat: int
    square: str
    answer: str  # "miss", "hit" or "sunk destroyer A10H"


class Record(NamedTuple):
    id: str
    rules: tuple[int | None, ...]
    seats: tuple[Seat, ...]
    seed_commitment: str
    seed: str | None
    first: int | None
    shots: tuple[Shot, ...]
    ending: str
    winner: int | None

    @property
    def bot(self) -> str | None:
        return self.seats[0].bot or self.seats[1].bot


class Receipt(NamedTuple):
    seats: list[str]
    saw: list[str]
    early: list[str]
    sent: list[str]


class _Field:
    """A value at a path in the input, which can say what is wrong with it."""

    def __init__(self, value: Any, path: str) -> None:
        self.value = value
        self.path = path

    def __getitem__(self, key: str) -> "_Field":
        self.require(isinstance(self.value, dict), "an object")
        return _Field(self.value.get(key), f"{self.path}.{key}")

    def __bool__(self) -> bool:
        return self.value is not None

    def require(self, condition: object, wanted: str) -> None:
        if not condition:
            raise Unreadable(f"Not a game record: {self.path} must be {wanted}.")

    def items(self, most: int = _MOST_ITEMS) -> list["_Field"]:
        self.require(isinstance(self.value, list), "a list")
        self.require(len(self.value) <= most, f"at most {most} items long")
        return [_Field(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]

    def number(self, largest: int = _LARGEST) -> int:
        # JSON does not tell 1.0 from 1, but it does tell true from 1.
        numeric = type(self.value) in (int, float)
        whole = numeric and 0 <= self.value <= largest and self.value % 1 == 0
        self.require(whole, f"a whole number from 0 to {largest}")
        return int(self.value)

    def text(self, form: _Form) -> str:
        pattern, wanted = form
        self.require(isinstance(self.value, str) and re.fullmatch("[ -~\t]*", self.value), wanted)
        text = tidy(self.value).lower()
        self.require(re.fullmatch(pattern, text), wanted)
        return text

    def line(self) -> str:
        self.require(isinstance(self.value, str), "text")
        return re.sub("[^ -~]", "?", self.value)[:200]

    def maybe_number(self, largest: int = _LARGEST) -> int | None:
        return self.number(largest) if self else None

    def maybe_text(self, form: _Form) -> str | None:
        return self.text(form) if self else None


def read_record(data: object) -> Record:
    game = _Field(data, "record")
    _require_format(game)
    if game["status"].text(_WORD) != "finished":
        raise Unreadable("This game is not finished. Its secrets are revealed when it ends.")
    game_id = game["id"].text(_ID)
    seats = tuple(_seat(seat) for seat in game["seats"].items())
    game["seats"].require(len(seats) == 2, "two seats")
    game["seats"].require(not all(seat.bot for seat in seats), "held by one bot at most")
    return Record(
        game_id,
        tuple(game["rules"][key].maybe_number() for key in ("placement_seconds", "turn_seconds")),
        seats,
        game["seed_commitment"].text(_HEX),
        game["seed"].maybe_text(_HEX),
        game["first"].maybe_number(1),
        tuple(_shot(shot) for shot in game["shots"].items(2 * len(SQUARES))),
        game["ending"].text(_ENDING),
        game["winner"].maybe_number(1),
    )


def read_receipt(data: object) -> Receipt | None:
    """The receipt that the record `data` carries, if it carries one."""
    receipt = _Field(data, "record")["receipt"]
    if not receipt:
        return None
    _require_format(receipt)
    return Receipt(*([item.line() for item in receipt[key].items()] for key in Receipt._fields))


def _require_format(document: _Field) -> None:
    document.require(document["format"], 'an object with a "format"')
    if (number := document["format"].number()) != 1:
        raise UnknownFormat(f"Cannot check format {number}: this verifier knows only format 1.")


def _seat(seat: _Field) -> Seat:
    return Seat(
        seat["player"]["id"].text(_WORD) if seat["player"] else None,
        seat["bot"].maybe_text(_WORD),
        seat["commitment"].maybe_text(_HEX),
        _fleet(seat["fleet"]) if seat["fleet"] else None,
        seat["salt"].maybe_text(_HEX),
    )


def _fleet(fleet: _Field) -> dict[str, str | None]:
    fleet.require(isinstance(fleet.value, dict), "an object")
    ships = {_Field(key, f"a key of {fleet.path}").text(_WORD): key for key in fleet.value}
    known = len(ships) == len(fleet.value) and ships.keys() <= CLASSIC.ships.keys()
    fleet.require(known, "an object that names only the five ships, once each")
    return {
        ship: _position(_Field(fleet.value.get(ships.get(ship)), f"{fleet.path}.{ship}"))
        for ship in CLASSIC.ships
    }


def _position(position: _Field) -> str | None:
    return position.text(_WORD).upper() if position else None


def _shot(shot: _Field) -> Shot:
    n, seat, square = shot["n"].number(), shot["seat"].number(1), shot["square"].text(_SQUARE)
    told = shot["result"].text(_RESULT), shot["ship"].maybe_text(_WORD), _position(shot["position"])
    return Shot(n, seat, square.upper(), " ".join(filter(None, told)))
