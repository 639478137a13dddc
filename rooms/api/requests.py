"""The bodies of commands, as the OpenAPI document describes them."""

from games.api.components import HEX, SQUARE
from games.api.shapes import WHOLE, Shape, choice, or_null, record, ref, said, shown
from rooms.bodies import LONGEST_TIMER, OPPONENTS, SHORTEST_TIMER


def _timer(field: str, meaning: str) -> Shape:
    seconds = WHOLE | {"minimum": SHORTEST_TIMER, "maximum": LONGEST_TIMER[field]}
    return {field: said(or_null(seconds), f"Null for no timer. {meaning}")}


NEW_GAME = shown(
    record(
        _timer("placement_seconds", "90 unless told.")
        | _timer("turn_seconds", "Unless told, 60 against a person and null against a bot."),
        opponent=choice(*OPPONENTS),
    )
    | {"additionalProperties": False},
    {"opponent": "hard"},
)
DRAFT = record(fleet=ref("Draft"))
FLEET = record(
    {"salt": shown(said(HEX, "32 random bytes. Without it the server makes one."), "a1" * 32)},
    fleet=ref("Fleet"),
)
SHOT = shown(
    record(
        {"n": said(WHOLE | {"minimum": 1}, "The number that this shot will have.")}, square=SQUARE
    ),
    {"square": "B7"},
)
