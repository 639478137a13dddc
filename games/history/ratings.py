"""Ratings by OpenSkill, which holds each player's skill as a mean and an uncertainty."""

from collections.abc import Iterable, Sequence

from openskill.models import PlackettLuce, PlackettLuceRating

from games.history.models import Career
from games.rules.game import Rating

NEWCOMER = 1000
POINTS_PER_UNIT = 20

_model = PlackettLuce()


def rate(careers: Sequence[Career], winner: int | None, seats: Iterable[int]) -> dict[int, Rating]:
    """Move these seats' ratings. Any but the winner has lost to the other's earlier skill."""
    before = [_model.rating(career.mu, career.sigma) for career in careers]
    changes = {}
    for seat in seats:
        teams = [[_model.rating(before[n].mu, before[n].sigma)] for n in (seat, 1 - seat)]
        [after], _ = _model.rate(teams, ranks=[0, 1] if seat == winner else [1, 0])
        career, old = careers[seat], before[seat]
        career.mu, career.sigma, career.rating = after.mu, after.sigma, _points(after)
        career.rated_games += 1
        changes[seat] = Rating(_points(old), _points(after), old.mu, old.sigma)
    return changes


def give_back(career: Career, points: int) -> Rating:
    """Raise the mean by so many points. The uncertainty stays, so later games count as before."""
    old = _model.rating(career.mu, career.sigma)
    new = _model.rating(old.mu + points / POINTS_PER_UNIT, old.sigma)
    career.mu, career.rating = new.mu, _points(new)
    return Rating(_points(old), _points(new), old.mu, old.sigma)


def _points(skill: PlackettLuceRating) -> int:
    """The cautious estimate, so that a lucky game or two does not top the leaderboard."""
    return round(skill.ordinal(alpha=POINTS_PER_UNIT, target=NEWCOMER))
