"""A league's figures, as `fairwater league --json` prints them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from bots.ladder.play import Move, standard_error, winner
from bots.league.schedule import Attack, Played, Terms
from bots.programs.failures import FAILED_SHOTS, Failure
from games.rules.observation import answer
from games.rules.rulesets import Ruleset

Json = dict[str, Any]

APART = 2  # standard errors, which chance exceeds about one time in twenty


def standings(
    terms: Terms, programs: Sequence[str], played: list[Played], house: Mapping[str, list[int]]
) -> Json:
    shots = [
        [FAILED_SHOTS if isinstance(run, Failure) else len(run) for run in each.common]
        for each in played
    ]
    totals = [sum(each) for each in shots]
    order = sorted(range(len(played)), key=totals.__getitem__)
    wins = _wins(played, terms.ruleset)

    def entrant(number: int, below: int | None) -> Json:
        against = [wins[number, other] for other in order]
        problems = _problems(played[number])
        return {
            "program": programs[number],
            "rank": 1 + sum(total < totals[number] for total in totals),
            **_figures(shots[number]),
            "too_close_to_next": below is not None and not are_apart(shots[number], shots[below]),
            "failures": sum(each["games"] for each in problems),
            "wins": sum(against),
            "losses": terms.games_each - terms.games - sum(against),
            "wins_against": against,
            "problems": problems,
        }

    return {
        "seed": terms.seed,
        "ruleset": terms.ruleset.name,
        "games": terms.games,
        "games_per_pair": terms.games_per_pair,
        "entrants": list(map(entrant, order, [*order[1:], None])),
        "bots": [{"bot": version, **_figures(each)} for version, each in house.items()],
    }


def are_apart(one: Sequence[int], other: Sequence[int]) -> bool:
    """Compared fleet by fleet, since a fleet that is hard for one is often hard for both."""
    gaps = [ours - theirs for ours, theirs in zip(one, other, strict=True)]
    return len(gaps) > 1 and abs(fmean(gaps)) > APART * standard_error(gaps)


def _figures(shots: list[int]) -> Json:
    return {"mean": round(fmean(shots), 4), "stderr": round(standard_error(shots), 4)}


def _wins(played: list[Played], ruleset: Ruleset) -> Counter[tuple[int, int]]:
    """By winner and loser. The two take turns to fire first."""
    wins = Counter[tuple[int, int]]()
    for pair in combinations(range(len(played)), 2):
        one, other = pair
        games = zip(played[one].attacks[other], played[other].attacks[one], strict=True)
        for game, sides in enumerate(games):
            if (seat := _winner(sides, (game + one + other) % 2, ruleset)) is not None:
                wins[pair[seat], pair[1 - seat]] += 1
    return wins


def _winner(sides: tuple[Attack, Attack], first: int, ruleset: Ruleset) -> int | None:
    """Whoever fails loses, so both may."""
    one, other = map(_moves, sides)
    if one and other:
        return winner((one, other), first, ruleset)
    return 0 if one else 1 if other else None


def _moves(attack: Attack) -> list[Move]:
    moves, fired = [], 0
    for square in b"" if isinstance(attack.run, Failure) else attack.run:
        moves.append(Move(answer(attack.target, fired, square), 0))
        fired |= 1 << square
    return moves


def _problems(played: Played) -> list[Json]:
    """Each kind of failure, with how many games it cost and its first case."""
    runs = [*played.common, *(attack.run for each in played.attacks.values() for attack in each)]
    kinds: dict[str, Json] = {}
    for run in runs:
        if isinstance(run, Failure):
            first = {"problem": run.problem, "games": 0, "example": run.explanation}
            kinds.setdefault(run.problem, first)["games"] += 1
    return list(kinds.values())
