"""What a proved lie costs, and what a game that waits for a reveal does not."""

import pytest

from games import limits
from games.history.models import Career
from games.models import StoredGame
from games.players import accounts
from games.players.models import Player
from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from games.rules.refusal import Refusal
from rooms import commands, matchmaking
from tests.rooms.test_quick_match import RULES, paired, people, send  # noqa: F401
from tests.support.client import FLEETS, hull_of

SALT = "a1" * 32


@pytest.fixture
def pair(people):  # noqa: F811
    return people[:2]


def a_hit_each(pair, liars=()):
    game = paired(*pair)
    for seat in (0, 1):
        commitment = fleet_commitment(game.id, seat, parse_fleet(FLEETS[seat]), SALT)
        game = send(game, seat, "seal", commitment=commitment)
    for n in (1, 2):
        target = 1 - game.turn
        game = send(game, game.turn, "shot", square=hull_of(FLEETS[target])[0])
        game = send(game, target, "answer", n=n, result="miss" if target in liars else "hit")
    return game


def reveal(game, seat):
    return send(game, seat, "fleet", fleet=FLEETS[seat], salt=SALT)


def test_a_liar_loses_rating_and_must_wait_even_if_nobody_wins(pair, settings):
    settings.RATE_LIMITS = True
    for _ in range(3):
        game = send(reveal(a_hit_each(pair, liars=[0]), 0), 1, "resign")
        liar, other = game.seats
        assert (game.winner, game.rated, other.rating) == (None, True, None)
    career = Career.objects.get(pk=pair[0].id)
    assert (career.rated_games, career.results["people"]) == (3, {"wins": 0, "losses": 3})
    assert career.mu < liar.rating.mu
    assert Career.objects.get(pk=pair[1].id).rated_games == 0
    with pytest.raises(Refusal, match="quick matches unfinished"):
        matchmaking.seek(pair[0], RULES)
    assert matchmaking.seek(pair[1], RULES).status == "waiting"


def test_two_liars_lose_alike(pair):
    game = reveal(reveal(a_hit_each(pair, liars=[0, 1]), 0), 1)
    assert game.winner is None
    assert game.seats[0].rating == game.seats[1].rating
    assert game.seats[0].rating.after < game.seats[0].rating.before


def test_a_loser_is_free_to_play_on_while_the_winner_sleeps(pair, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "MAX_OPEN_GAMES_PER_PLAYER", 1)
    game = a_hit_each(pair)
    with pytest.raises(Refusal, match="unfinished games"):
        commands.require_room_for_a_game(pair[1].id)
    assert send(game, 1, "resign").status == "playing"
    commands.require_room_for_a_game(pair[1].id)


def test_deletion_erases_rating_changes_even_of_a_game_that_ends_later(pair):
    over, waiting = (reveal(a_hit_each(pair, liars=[0]), 0) for _ in range(2))
    assert reveal(over, 1).seats[0].rating
    accounts.delete_account(Player.objects.get(pk=pair[0].id))
    reveal(waiting, 1)
    for game in (over, waiting):
        deleted, winner = StoredGame.objects.load(game.id).seats
        assert (deleted.rating, bool(winner.rating)) == (None, True)
    assert not Career.objects.filter(pk=pair[0].id).exists()
