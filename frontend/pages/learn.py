"""The rules and the strategy, illustrated by exact odds.

Counting them takes seconds, so they are kept in learn_odds.json.
`python -m tests.frontend.test_learn` writes that file, and the test there counts them again.
"""

import json
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from bots.roster import MEAN_SHOTS
from frontend.templatetags.names import kind_name
from games.rules.board import SQUARE_NAMES, parse_square
from games.rules.fleet import fleet_json, parse_fleet_line
from games.rules.observation import Answer, Observation, answer
from games.rules.rulesets import CLASSIC, RULESETS, Ruleset
from games.rules.view import Json

ODDS_FILE = Path(__file__).with_name("learn_odds.json")

SCATTERED = "B2H,I4V,B6V,E9H,E5H"
HUDDLED = "C4H,D5H,D6H,H4V,E7H"
ON_THE_RIM = "A3V,D1H,J2V,C10H,I10H"
TEN_SHIPS = "A1H,D5H,J2V,B7V,G9H,F1V,H4H,A4H,E8H,J7H"


class Example(NamedTuple):
    """A fleet, the squares fired at it, and what its picture shows."""

    fleet_line: str
    squares: str = ""
    shows_odds: bool = False
    shows_ships: bool = False
    ruleset: Ruleset = CLASSIC

    def play(self) -> tuple[list[Answer], Observation]:
        fleet = parse_fleet_line(self.fleet_line, self.ruleset)
        answers, known = [], Observation(ruleset=self.ruleset)
        for name in self.squares.split():
            answers.append(answer(fleet, known.fired, parse_square(name)))
            known = known.after(answers[-1])
        return answers, known


EXAMPLES = {
    "rules": Example(SCATTERED, "G7 D4 E5 F5 C8 J8 I5", shows_ships=True),
    "russian": Example(
        TEN_SHIPS, "H7 B3 E5 D5 F5 J7 J3", shows_ships=True, ruleset=RULESETS["russian"]
    ),
    "opening": Example(SCATTERED, shows_odds=True),
    "hunting": Example(SCATTERED, "F6 G5 E7 D4 H8 G3 C5 D8 F4 G7", shows_odds=True),
    "finishing": Example(SCATTERED, "F6 G5 E7 D4 H6 I5", shows_odds=True),
    "spacing": Example(HUDDLED, "E5 E4 E6 E7 F7", shows_ships=True),
    "habits": Example(ON_THE_RIM, shows_odds=True, shows_ships=True),
}


def _shot(told: Answer) -> Json:
    shot = {"square": SQUARE_NAMES[told.square], "result": told.result}
    return shot | {"ship": told.sunk.ship, "position": told.sunk.position} if told.sunk else shot


def _scene(example: Example, percent: dict[str, float] | None) -> Json:
    fleet = parse_fleet_line(example.fleet_line, example.ruleset)
    return {
        "ruleset": example.ruleset.name,
        "fleet": fleet_json(fleet) if example.shows_ships else None,
        "shots": [_shot(told) for told in example.play()[0]],
        "heat": [round(each / 100, 6) for each in percent.values()] if percent else None,
    }


@cache
def _illustrations() -> Json:
    odds = json.loads(ODDS_FILE.read_text(encoding="utf-8"))
    percent = {
        name: dict(zip(SQUARE_NAMES, figures, strict=True))
        for name, figures in odds["percent"].items()
    }
    scenes = {name: _scene(example, percent.get(name)) for name, example in EXAMPLES.items()}
    return {"scenes": scenes, "percent": percent, "fleets": odds["fleets"]}


def _kinds(ruleset: Ruleset) -> list[tuple[list[str], int]]:
    """The ships of each kind, and their length."""
    kinds = [list(ships) for _, ships in groupby(ruleset.ships, kind_name)]
    return [(ships, ruleset.ships[ships[0]]) for ships in kinds]


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    context = _illustrations() | {
        "rulesets": [(each, _kinds(each), MEAN_SHOTS.get(name)) for name, each in RULESETS.items()],
        "mean_shots": MEAN_SHOTS[CLASSIC.name],
    }
    return render(request, "fairwater/learn.html", context)


urlpatterns = [path("learn", learn, name="learn")]
