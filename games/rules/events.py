"""What happens in a battle, and its stored form: ten bytes a shot, in order.

Stored games depend on every byte. They are the seat plus twice the result, the square, a sunk
ship's place in the fleet line, twice its first square plus one if it points down, and six bytes of
milliseconds since 1970, which are zero if the time is not known.
"""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple

from games.rules.board import SQUARE_NAMES
from games.rules.observation import Answer, Result
from games.rules.rulesets import Ruleset

EVENT_BYTES = 10
TIME_STARTS = 4

_RESULTS: tuple[Result | None, ...] = ("miss", "hit", "sunk", None)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Shot(NamedTuple):
    """A shot and its answer."""

    n: int
    seat: int
    answer: Answer
    at: datetime | None = None  # when it was fired; release 1.0 did not keep this


class Fired(NamedTuple):
    """A shot at a sealed fleet, until its answer takes its place. It is always the last event."""

    n: int
    seat: int
    square: int
    at: datetime | None


Event = Shot | Fired


def pack(event: Event, ruleset: Ruleset) -> bytes:
    square, result, sunk = event.answer if isinstance(event, Shot) else (event.square, None, None)
    ship = list(ruleset.ships).index(sunk.ship) if sunk else 0
    position = 2 * sunk.squares[0] + sunk.position.endswith("V") if sunk else 0
    start = bytes((event.seat + 2 * _RESULTS.index(result), square, ship, position))
    milliseconds = (event.at - _EPOCH) // _MILLISECOND if event.at else 0
    return start + milliseconds.to_bytes(6)


def unpack(packed: bytes, n: int, ruleset: Ruleset) -> Event:
    """One event's bytes, as the event with number `n`."""
    seat, result, square = packed[0] % 2, _RESULTS[packed[0] // 2], packed[1]
    milliseconds = milliseconds_of(packed)
    at = _EPOCH + milliseconds * _MILLISECOND if milliseconds else None
    if result is None:
        return Fired(n, seat, square, at)
    sunk = None
    if result == "sunk":
        position = SQUARE_NAMES[packed[3] // 2] + "HV"[packed[3] % 2]
        sunk = ruleset.by_position[list(ruleset.ships)[packed[2]]][position]
    return Shot(n, seat, Answer(square, result, sunk), at)


def milliseconds_of(packed: bytes) -> int:
    return int.from_bytes(packed[TIME_STARTS:])


def head(log: bytes, n: int) -> tuple[int, Result | None]:
    """Who fired shot `n`, and the result if it is known. Cheaper than unpacking."""
    result, seat = divmod(log[(n - 1) * EVENT_BYTES], 2)
    return seat, _RESULTS[result]


@cache
def matching(seat: int, *results: Result | None) -> bytes:
    """A table for `bytes.translate`: 1 for the first byte of an event of this kind, else 0."""
    heads = {seat + 2 * _RESULTS.index(result) for result in results}
    return bytes(byte in heads for byte in range(256))
