"""A finished game's review. Stored reviews are kept for ever, so fields are only ever added."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from statistics import fmean
from typing import Any

from bots.ladder.play import solo
from bots.review.odds import odds
from bots.roster import BOTS, LEVELS
from games.rules.board import SQUARE_NAMES
from games.rules.events import Shot
from games.rules.fleet import Fleet
from games.rules.game import Game
from games.rules.observation import Observation
from games.rules.rulesets import Ruleset
from games.rules.view import Json, shot_view, timestamp

FORMAT = 1
DECIMALS = 4
COSTLIEST = 3  # how many shots are singled out
NOTABLE_COST = 0.02  # a shot that gave up less than this is no mistake
PLAYS = 10  # one play says more about a bot's luck than about the fleet

Step = Callable[[], Any]


def steps(game: Game) -> list[Step]:
    """The work of a review, in small pieces that another process can run."""
    return [*_shot_steps(game), *_fleet_steps(game)]


def report(game: Game, results: list[Any]) -> Json:
    """The review, from what each of the game's `steps` returned."""
    shots, trials = results[: game.battle.shot_count], results[game.battle.shot_count :]
    seats = [
        _summary([shot for shot in shots if shot["seat"] == seat])
        | {"bots_need": [trial for target, trial in trials if target == seat]}
        for seat in range(len(game.seats))
    ]
    return {"format": FORMAT, "seats": seats, "shots": shots}


def run_steps(shots: list[Shot]) -> list[Step]:
    """Likewise for one shooter alone, at a classic fleet."""
    known = accumulate((shot.answer for shot in shots), Observation.after, initial=Observation())
    return [partial(_judge, *each) for each in zip(shots, known, strict=False)]


def run_report(shots: list[Shot], results: list[Any]) -> Json:
    return _summary(results)


def rounded_chance(chance: float) -> float:
    """Only what is impossible becomes 0, and only what is certain becomes 1."""
    least = 10**-DECIMALS
    return round(min(max(chance, least), 1 - least), DECIMALS) if 0 < chance < 1 else chance


def _shot_steps(game: Game) -> Iterator[Step]:
    known = [Observation(ruleset=game.rules.ruleset) for _ in game.seats]
    for shot in game.battle.shots():
        yield partial(_judge, shot, known[shot.seat])
        known[shot.seat] = known[shot.seat].after(shot.answer)


def _fleet_steps(game: Game) -> Iterator[Step]:
    for number, seat in enumerate(game.seats):
        if seat.fleet:
            for bot in LEVELS.values():
                yield partial(
                    _trial, number, bot.version, seat.fleet, game.seed, game.rules.ruleset
                )


def _judge(shot: Shot, known: Observation) -> Json:
    (method, chances), fired = odds(known), shot.answer.square
    # Of several squares that are equally good, the one that was chosen is the best.
    best = fired if chances[fired] == max(chances) else chances.index(max(chances))
    rounded = [rounded_chance(chance) for chance in chances]
    return shot_view(shot) | {
        "at": timestamp(shot.at),
        "odds": method,
        "chance": rounded[fired],
        "best_square": SQUARE_NAMES[best],
        "best_chance": rounded[best],
        "heat": rounded,
    }


def _trial(seat: int, bot: str, fleet: Fleet, seed: str, ruleset: Ruleset) -> tuple[int, Json]:
    shots = fmean(len(play.moves) for play in solo(BOTS[bot], [fleet] * PLAYS, seed, ruleset))
    return seat, {"bot": bot, "shots": round(shots, 1)}


def _summary(shots: list[Json]) -> Json:
    hits = [shot for shot in shots if shot["result"] != "miss"]
    expected = sum(shot["chance"] for shot in shots)
    available = sum(shot["best_chance"] for shot in shots)
    mistakes = sorted(
        (shot for shot in shots if _cost(shot) >= NOTABLE_COST), key=_cost, reverse=True
    )
    return {
        "shots": len(shots),
        "hits": len(hits),
        "expected_hits": round(expected, DECIMALS),
        "luck": round(sum(hit["odds"] != "none" for hit in hits) - expected, DECIMALS),
        "accuracy": round(expected / available, DECIMALS) if available else None,
        "costliest": [shot["n"] for shot in mistakes[:COSTLIEST]],
    }


def _cost(shot: Json) -> float:
    return float(shot["best_chance"] - shot["chance"])
