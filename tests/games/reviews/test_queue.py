"""The queue's bounds and leases, with no reviewer running to empty it."""

from datetime import timedelta
from random import Random

import pytest
from django.core.cache import cache

from games import limits
from games.ids import new_id
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.reviews.api import LONGEST_QUEUE
from games.reviews.models import MAX_ATTEMPTS, Review
from games.rows import columns
from games.rules import moves
from games.rules.game import Rules, Seat

pytestmark = pytest.mark.django_db


def finished_game():
    creator = Player.objects.create_guest(None).person
    game = moves.create(new_id(), creator, Seat(), Rules(None, None), now(), Random(0))
    return StoredGame.objects.create(**columns(moves.resign(game, 0, now()))).id


def ask(client, game_id):
    return client.post(f"/api/v1/games/{game_id}/review/")


def let_leases_lapse():
    Review.objects.pending().update(due_at=now() - timedelta(seconds=1))


def test_reviews_are_claimed_oldest_first_and_each_by_one_caller():
    older, newer = (Review.objects.enqueue(finished_game()).pk for _ in range(2))
    Review.objects.filter(pk=older).update(asked_at=now() - timedelta(minutes=1))
    assert [Review.objects.claim().pk for _ in range(2)] == [older, newer]
    Review.objects.enqueue(older)
    assert Review.objects.claim() is None


def test_a_lapsed_lease_passes_on_and_its_old_holder_can_write_nothing():
    Review.objects.enqueue(finished_game())
    slow = Review.objects.claim()
    let_leases_lapse()
    heir = Review.objects.claim()
    assert heir.renew(0.5)
    assert not slow.renew(0.9)
    slow.finish({"by": "slow"})
    assert Review.objects.values_list("progress", "report").get() == (0.5, None)
    heir.finish({"by": "heir"})
    assert not heir.renew(0.9)
    assert Review.objects.enqueue(heir.pk).report == {"by": "heir"}


def test_a_review_that_keeps_failing_is_given_up_until_it_is_asked_for_again(client):
    game_id = finished_game()
    ask(client, game_id)
    for _ in range(MAX_ATTEMPTS):
        Review.objects.claim().release()
    assert Review.objects.claim() is None
    assert client.get(f"/api/v1/games/{game_id}/review/").json()["status"] == "failed"
    assert ask(client, game_id).json()["status"] == "queued"
    assert Review.objects.claim().pk == game_id


def test_a_full_queue_refuses_only_new_reviews(client):
    waiting = [Review.objects.enqueue(finished_game()).pk for _ in range(LONGEST_QUEUE)]
    refused = ask(client, finished_game())
    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert refused["Retry-After"] == "60"
    assert ask(client, waiting[0]).status_code == 200
    assert Review.objects.count() == LONGEST_QUEUE


def test_only_new_reviews_count_against_the_rate_limit(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    cache.clear()
    monkeypatch.setattr(limits, "REVIEWS", limits.Limit("reviews", "Too many.", 1, 10**10))
    game_id = finished_game()
    assert [ask(client, game_id).status_code for _ in range(3)] == [200] * 3
    refused = ask(client, finished_game())
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert int(refused["Retry-After"]) > 0
    assert Review.objects.count() == 1


def test_people_take_turns(client, settings):
    settings.RATE_LIMITS = True
    cache.clear()
    greedy = [finished_game() for _ in range(5)]
    for game_id in greedy:
        ask(client, game_id)
    client.post(f"/api/v1/games/{(modest := finished_game())}/review/", REMOTE_ADDR="192.0.2.1")
    assert [Review.objects.claim().pk for _ in range(6)][1:] == [modest, *greedy[1:]]
