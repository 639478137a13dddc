"""Ratings by OpenSkill, which holds each player's skill as a mean and an uncertainty."""

from openskill.models import PlackettLuce, PlackettLuceRating

from games.history.models import Career
from games.rules.game import Rating

NEWCOMER = 1000
POINTS_PER_UNIT = 20

_model = PlackettLuce()


def rate(winner: Career, loser: Career) -> list[Rating]:
    """Move both ratings, and return what happened to each."""
    skills = [_model.rating(career.mu, career.sigma) for career in (winner, loser)]
    results = _model.rate([[_model.rating(skill.mu, skill.sigma)] for skill in skills])
    changes = []
    for career, before, [after] in zip((winner, loser), skills, results, strict=True):
        career.mu, career.sigma, career.rating = after.mu, after.sigma, _points(after)
        career.rated_games += 1
        changes.append(Rating(_points(before), _points(after), before.mu, before.sigma))
    return changes


def _points(skill: PlackettLuceRating) -> int:
    """The cautious estimate, so that a lucky game or two does not top the leaderboard."""
    return round(skill.ordinal(alpha=POINTS_PER_UNIT, target=NEWCOMER))
