"""Ratings by OpenSkill, which holds each player's skill as a mean and an uncertainty."""

from openskill.models import PlackettLuce

from games.history.models import Career
from games.rules.game import Game

NEWCOMER = 1000
POINTS_PER_UNIT = 20

_model = PlackettLuce()


def is_rated(game: Game, careers: list[Career]) -> bool:
    # By `registered_at`, which outlives the username: deleting an account does not dodge a loss.
    return game.public and sum(bool(each.player.registered_at) for each in careers) == 2


def rate(winner: Career, loser: Career) -> None:
    sides = [[_model.rating(career.mu, career.sigma)] for career in (winner, loser)]
    for career, [skill] in zip((winner, loser), _model.rate(sides), strict=True):
        career.mu, career.sigma = skill.mu, skill.sigma
        # The cautious estimate, so that a lucky game or two does not top the leaderboard.
        career.rating = round(skill.ordinal(alpha=POINTS_PER_UNIT, target=NEWCOMER))
        career.rated_games += 1
