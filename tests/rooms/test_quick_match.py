"""Who is paired, which games are rated, and what leaving costs."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules.board import SQUARE_NAMES
from games.rules.game import Rules
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS
from games.rules.view import view
from rooms import commands, matchmaking, presence
from rooms.feeds.own_games import OwnGamesFeed
from tests.support.client import FLEETS, hull_of

RULES = Rules(90, 60)


@pytest.fixture
def people(db):
    players = [Player.objects.create_guest() for _ in range(3)]
    for player in players[:2]:
        sign_up(player.id)
    return [player.person for player in players]


def sign_up(player_id):
    Player.objects.filter(pk=player_id).update(
        username=player_id, likeness=player_id, registered_at=now()
    )


def send(game, seat, command, **body):
    return commands.play(command, game.id, game.seats[seat].player.id, lambda: body).game


def paired(one, other):
    matchmaking.seek(one, RULES)
    return matchmaking.seek(other, RULES)


def played(game, shots):
    for seat in (0, 1):
        game = send(game, seat, "fleet", fleet=FLEETS[seat])
    water = [name for name in SQUARE_NAMES if name not in hull_of(FLEETS[0]) + hull_of(FLEETS[1])]
    for n in range(shots):
        game = send(game, game.turn, "shot", square=water[n // 2])
    return game


def earlier(game, column, **amount):
    StoredGame.objects.filter(pk=game.id).update(**{column: F(column) - timedelta(**amount)})


def left(game, seat, seconds_ago):
    presence.mark_left(game.id, seat)
    earlier(game, f"left_at_{seat}", seconds=seconds_ago)


def test_seekers_meet_only_under_the_same_rule_set(people):
    classic = matchmaking.seek(people[0], RULES)
    streak = matchmaking.seek(people[1], RULES._replace(ruleset=RULESETS["streak"]))
    assert classic.id != streak.id
    assert matchmaking.seek(people[2], streak.rules).id == streak.id


@pytest.mark.parametrize(("seconds", "read", "met"), [(1, 0, True), (3, 0, False), (9, 1, True)])
def test_a_seeker_who_has_left_is_passed_over_until_they_return(people, seconds, read, met):
    seeking = matchmaking.seek(people[0], RULES)
    left(seeking, 0, seconds)
    if read:
        presence.mark_present(seeking, people[0].id)
    assert (matchmaking.seek(people[1], RULES).id == seeking.id) == met


def test_a_seeker_who_returns_to_find_another_waiting_joins_them(people):
    first = matchmaking.seek(people[0], RULES)
    left(first, 0, 5)
    second = matchmaking.seek(people[1], RULES)
    assert matchmaking.seek(people[0], RULES).id == second.id
    assert StoredGame.objects.load(first.id).ending == "aborted"


def test_seekers_who_accept_each_other_are_both_answered_with_one_game(people):
    one, other = (matchmaking.seek(people[n], Rules(90, 60 + n)) for n in (0, 1))
    assert matchmaking.join(other.id, people[0]).id == other.id
    assert matchmaking.join(one.id, people[1]).id == other.id
    assert StoredGame.objects.load(one.id).end_reason == "paired_elsewhere"
    assert StoredGame.objects.unfinished().get().status == "placing"


def test_a_search_goes_on_if_the_seat_that_its_player_wanted_is_gone(people):
    taken, own = paired(*people[:2]), matchmaking.seek(people[2], RULES)
    with pytest.raises(Refusal, match="Both seats are taken"):
        matchmaking.join(taken.id, people[2])
    assert matchmaking.join(own.id, people[2]).is_seeking
    assert StoredGame.objects.load(own.id).is_seeking


def test_a_search_is_in_your_games_only_while_it_can_be_paired(people):
    def listed():
        return [game["id"] for game in feed.load([people[0].id])[people[0].id]["games"]]

    feed, search = OwnGamesFeed(), matchmaking.seek(people[0], RULES)
    assert listed() == [search.id]
    left(search, 0, 3)
    assert listed() == []
    presence.mark_present(search, people[0].id)
    assert listed() == [search.id]


def test_signing_up_in_mid_game_does_not_make_it_rated(people):
    game = played(paired(people[0], people[2]), 20)
    sign_up(people[2].id)
    record = view(send(game, 0, "resign"), None, now())
    assert (record["rated"], record["seats"][1]["rating"]) == (False, None)


@pytest.mark.parametrize(("shots", "rated"), [(0, False), (19, False), (20, True)])
def test_a_resignation_counts_from_the_twentieth_shot(people, shots, rated):
    game = played(paired(*people[:2]), shots)
    assert game.rated
    game = send(game, 0, "resign")
    assert (game.rated, StoredGame.objects.load(game.id)) == (rated, game)
    loser, winner = (seat["rating"] for seat in view(game, None, now())["seats"])
    if rated:
        assert (loser["before"], winner["before"]) == (1000, 1000)
        assert loser["after"] < 1000 < winner["after"]
    else:
        assert loser is winner is None


def test_a_pair_has_three_rated_games_a_day_rematches_included(people):
    games = [send(played(paired(*people[:2]), 20), 0, "resign")]
    for _ in range(2):
        send(games[-1], 0, "rematch")
        following = StoredGame.objects.load(send(games[-1], 1, "rematch").rematch)
        games.append(send(played(following, 20), 1, "resign"))
    assert [game.rated for game in games] == [True] * 3
    assert not paired(people[1], people[0]).rated
    earlier(games[0], "paired_at", days=1)
    assert paired(people[1], people[0]).rated


def test_whoever_keeps_abandoning_must_wait(people, settings):
    settings.RATE_LIMITS = True
    for _ in range(4):
        send(matchmaking.seek(people[0], RULES), 0, "resign")  # giving up a search costs nothing
    games = [send(paired(*people[:2]), 0, "resign") for _ in range(3)]
    with pytest.raises(Refusal, match="quick matches unfinished") as refused:
        matchmaking.seek(people[0], RULES)
    assert (refused.value.code, 110 < refused.value.retry_after <= 120) == ("rate_limited", True)
    assert matchmaking.seek(people[1], RULES).status == "waiting"
    for game in games:
        earlier(game, "finished_at", minutes=2)
        earlier(game, "paired_at", minutes=2)
    assert matchmaking.seek(people[0], RULES).status == "placing"


def test_a_partner_who_walks_away_is_the_one_who_waits(people, settings):
    settings.RATE_LIMITS = True
    for _ in range(3):
        game = paired(*people[:2])
        left(game, 0, 5)
        send(game, 1, "resign")
    assert matchmaking.seek(people[1], RULES).status == "waiting"
    with pytest.raises(Refusal):
        matchmaking.seek(people[0], RULES)


def test_an_offer_that_has_lapsed_cannot_be_accepted(people):
    game = send(send(paired(*people[:2]), 0, "resign"), 0, "rematch")
    left(game, 0, 3)
    game = send(game, 1, "rematch")
    assert (game.rematch, [seat.wants_rematch for seat in game.seats]) == (None, [False, True])
    assert send(game, 0, "rematch").rematch
