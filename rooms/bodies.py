"""The bodies of commands, which REST and the socket share."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bots.roster import LEVELS
from games.rules.board import parse_square, tidy
from games.rules.commitments import parse_salt
from games.rules.fleet import Fleet, parse_fleet
from games.rules.game import Rules
from games.rules.refusal import Refusal

Body = Mapping[str, Any]

OPPONENTS = (*LEVELS, "friend", "anyone")
SHORTEST_TIMER = 5
LONGEST_TIMER = {"placement_seconds": 600, "turn_seconds": 604_800}
USUAL_RULES = Rules(placement_seconds=90, turn_seconds=60)


class NewGame(NamedTuple):
    opponent: str
    rules: Rules


def read_new_game(body: Body) -> NewGame:
    # A misspelt timer would otherwise start a game under rules that nobody asked for.
    for field in body.keys() - {"opponent", *LONGEST_TIMER}:
        detail = "A new game takes only opponent, placement_seconds and turn_seconds."
        raise Refusal("invalid", detail, field[:40])
    named = body.get("opponent")
    opponent = tidy(named).lower() if isinstance(named, str) else None
    if opponent is None or opponent not in OPPONENTS:
        raise Refusal("invalid", f"The opponent is one of {', '.join(OPPONENTS)}.", "opponent")
    usual = USUAL_RULES._replace(turn_seconds=None) if opponent in LEVELS else USUAL_RULES
    timers = (_timer(field, body.get(field, value)) for field, value in usual._asdict().items())
    return NewGame(opponent, Rules(*timers))


def read_fleet(body: Body) -> tuple[Fleet, str | None]:
    salt = None if body.get("salt") is None else parse_salt(body["salt"])
    return parse_fleet(body.get("fleet")), salt


def read_shot(body: Body) -> tuple[int, int | None]:
    square, n = parse_square(body.get("square")), body.get("n")
    if n is not None and (type(n) is not int or n < 1):
        raise Refusal("invalid", "n is the number this shot will have, counted from 1.", "n")
    return square, n


def _timer(field: str, seconds: object) -> int | None:
    longest = LONGEST_TIMER[field]
    if seconds is None or (type(seconds) is int and SHORTEST_TIMER <= seconds <= longest):
        return seconds
    detail = f"{field} is a whole number from {SHORTEST_TIMER} to {longest}, or null for no timer."
    raise Refusal("invalid", detail, field)
