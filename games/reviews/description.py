"""The shape of a review, for the OpenAPI document."""

from typing import get_args

from games.api.components import SQUARE
from games.api.shapes import (
    COUNT,
    NUMBER,
    TEXT,
    WHOLE,
    choice,
    list_of,
    or_null,
    record,
    ref,
    said,
    shown,
)
from games.reviews.models import Status
from games.rules.board import SQUARES

_SHARE = NUMBER | {"minimum": 0, "maximum": 1}
_ODDS = record(
    chance=shown(said(_SHARE, "The chance that this shot had of hitting."), 0.08),
    best_square=said(SQUARE, "The square fired at, if no other was better."),
    best_chance=shown(_SHARE, 0.2136),
    heat=said(
        list_of(_SHARE, len(SQUARES)),
        "Every square's chance, row by row from A1. Squares already fired at have 0.",
    ),
)
_SEAT = record(
    shots=COUNT,
    hits=COUNT,
    expected_hits=said(NUMBER, "The sum of its shots' chances."),
    luck=said(NUMBER, "`hits` less `expected_hits`."),
    accuracy=said(or_null(_SHARE), "Chances taken over best chances. Null with no shots."),
    costliest=said(list_of(WHOLE), "The `n` of the costliest shots, the worst first."),
    bots_need=said(
        list_of(record(bot=TEXT, shots=NUMBER)),
        "Shots to sink this seat's own fleet, as a mean of several plays.",
    ),
)
_EXAMPLE_SEAT = {
    "shots": 52,
    "hits": 17,
    "expected_hits": 15.2,
    "luck": 1.8,
    "accuracy": 0.83,
    "costliest": [87, 33, 85],
    "bots_need": [{"bot": "hard/1", "shots": 47.5}],
}
_REPORT = record(
    format=WHOLE | {"const": 1},
    seats=list_of(shown(_SEAT, _EXAMPLE_SEAT), 2),
    shots=list_of({"allOf": [ref("Shot"), _ODDS]}),
)

REVIEW = record(
    status=shown(choice("absent", *get_args(Status)), "done"),
    progress=shown(said(_SHARE, "The share of the steps that are done."), 1),
    report=said(or_null(_REPORT), "Null until the status is `done`."),
)
