"""The rules and the strategy, illustrated by odds that are counted and not typed in."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from bots.review.counting import count_fleets
from bots.roster import MEAN_SHOTS
from games.rules.board import SQUARE_NAMES, parse_square
from games.rules.fleet import fleet_json, parse_fleet_line
from games.rules.game import Shot
from games.rules.observation import Observation, answer
from games.rules.rulesets import CLASSIC
from games.rules.view import Json, shot_view

SCATTERED = "B2H,I4V,B6V,E9H,E5H"
HUDDLED = "C4H,D5H,D6H,H4V,E7H"
ON_THE_RIM = "A3V,D1H,J2V,C10H,I10H"


def _scene(fleet_line: str, squares: str = "", *, heat: bool = True, ships: bool = False) -> Json:
    """What a board shows once these squares have been fired at."""
    fleet, known, shots = parse_fleet_line(fleet_line), Observation(), []
    for n, name in enumerate(squares.split(), 1):
        told = answer(fleet, known.fired, parse_square(name))
        shots.append(shot_view(Shot(n, 0, told)))
        known = known.after(told)
    return {
        "fleet": fleet_json(fleet) if ships else None,
        "shots": shots,
        "heat": count_fleets(known).chances if heat else None,
    }


@cache
def _illustrations() -> Json:
    scenes = {
        "rules": _scene(SCATTERED, "G7 D4 E5 F5 C8 J8 I5", heat=False, ships=True),
        "opening": _scene(SCATTERED),
        "hunting": _scene(SCATTERED, "F6 G5 E7 D4 H8 G3 C5 D8 F4 G7"),
        "finishing": _scene(SCATTERED, "F6 G5 E7 D4 H6 I5"),
        "spacing": _scene(HUDDLED, "E5 E4 E6 E7 F7", heat=False, ships=True),
        "habits": _scene(ON_THE_RIM, ships=True),
    }
    percent = {
        name: {square: 100 * chance for square, chance in zip(SQUARE_NAMES, heat, strict=True)}
        for name, scene in scenes.items()
        if (heat := scene["heat"])
    }
    return {"scenes": scenes, "percent": percent, "fleets": f"{count_fleets(Observation()).fleets:,}"}


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    context = _illustrations() | {"ships": CLASSIC.ships, "mean_shots": MEAN_SHOTS["classic"]}
    return render(request, "fairwater/learn.html", context)


urlpatterns = [path("learn", learn, name="learn")]
