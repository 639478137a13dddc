"""Who is told what, and when."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F

from games import limits
from games.models import StoredGame
from games.now import now
from games.players.accounts import label_as_program, personal_data
from rooms import commands, presence
from rooms.push import queue, reminders
from rooms.push.models import QueuedPush, Reminder
from rooms.tournaments import director
from tests.support.client import FLEETS, hull_of


@pytest.fixture
def battle(ada, bob):
    """Starts one between Ada and Bob, with nothing queued. Gives its path and who fires first."""

    def battle(**rules):
        path = ada.challenge(bob, **rules)
        bob.post(path + "join/")
        ada.post(path + "fleet/", fleet=FLEETS[0])
        first = bob.post(path + "fleet/", fleet=FLEETS[1])["first"]
        QueuedPush.objects.all().delete()
        return path, (ada, bob)[first], (bob, ada)[first]

    return battle


def time_passes(**length):
    StoredGame.objects.unfinished().update(due_at=F("due_at") - timedelta(**length))
    Reminder.objects.update(at=F("at") - timedelta(**length))
    reminders.queue_some()


def test_each_sitting_at_your_own_pace_is_one_push(ada, bob, send):
    path = f"games/{ada.post('games/', opponent='friend', pace='own')['id']}/"
    ada.post(path + "fleet/", fleet=FLEETS[0])
    bob.post(path + "join/")
    send()
    bob.post(path + "fleet/", fleet=FLEETS[1])
    for square in ["J10", "J9", "B9", *hull_of(FLEETS[0])]:
        bob.send(path + "shots/", square=square)
        send()
    assert ada.device.pushes == [
        {
            "title": "The battle has begun",
            "body": "Against Bob",
            "path": f"/g/{path[6:-1]}",
            "lang": "en",
        }
    ]
    assert ada.device.signer() == ada.client.get("/api/v1/push/").json()["key"]
    for square in hull_of(FLEETS[1]):
        ada.post(path + "shots/", square=square)
        send()
    ada.post(path + "rematch/")
    send()
    assert (len(ada.device.pushes), bob.device.titles) == (1, ["You lost"])
    assert ada.unseen() == []
    assert [(each["lost"], each["rematch_offered"]) for each in bob.unseen()] == [(True, True)]


def test_news_for_a_player_who_is_then_labelled_a_program_is_dropped(ada, bob, send):
    ada.challenge(bob)
    label_as_program(bob.player, True)
    assert (send(), QueuedPush.objects.count()) == ([], 0)


def test_a_later_offer_of_a_rematch_is_news_once(ada, bob, battle, send):
    path, *_ = battle(pace="own")
    ada.post(path + "resign/")
    for _ in range(3):
        bob.post(path + "rematch/")
        send()
        bob.client.delete(f"/api/v1/{path}rematch/")
    assert ada.device.titles == ["Bob wants a rematch"]


def test_a_declined_challenge_stays_until_it_is_seen(ada, bob, send):
    path = ada.challenge(bob)
    send()
    bob.post(path + "decline/")
    send()
    assert bob.device.titles == ["Ada challenges you"]
    assert ada.device.titles == ["Bob declined your challenge"]
    bob.post("me/seen/", game=path[6:-1])
    assert [each["end_reason"] for each in ada.unseen()] == ["declined"]
    assert personal_data(ada.player)["unseen_results"] == [path[6:-1]]
    ada.post("me/seen/", game=path[6:-1])
    assert ada.unseen() == bob.unseen() == []


def test_only_the_latest_results_are_kept(ada, bob, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNSEEN_RESULTS", 2)
    ids = [bob.post(ada.challenge(bob) + "decline/")["id"] for _ in range(3)]
    assert {each["id"] for each in ada.unseen()} == set(ids[1:])
    ada.post("me/seen/")
    assert ada.unseen() == []


def test_news_that_is_no_longer_true_is_not_sent(ada, bob, send):
    ada.post(ada.challenge(bob) + "resign/")
    bob.post(ada.challenge(bob) + "decline/")
    ada.post("me/seen/")
    assert send() == []
    assert not QueuedPush.objects.exists()


def test_a_push_is_undone_with_the_change_that_caused_it(ada, bob):
    with transaction.atomic():
        ada.challenge(bob)
        assert QueuedPush.objects.exists()
        transaction.set_rollback(True)
    assert not QueuedPush.objects.exists()


def test_a_game_that_is_held_calls_whichever_player_it_waits_for(ada, bob, send):
    path = ada.challenge(bob)
    presence.mark_left(path[6:-1], 0)
    bob.post(path + "join/")
    send()
    assert (ada.device.titles, bob.device.titles) == (["Place your fleet"], [])
    presence.mark_left(path[6:-1], 1)
    ada.post(path + "ready/")
    send()
    assert ada.device.titles == bob.device.titles == ["Place your fleet"]


def test_a_league_that_begins_is_one_push(ada, caller, send, monkeypatch):
    monkeypatch.setattr(director, "GAMES_PER_COMMIT", 2)
    league = ada.post("tournaments/", name="Cup", system="round_robin", pace="own")["id"]
    entrants = [ada, *(caller(f"Rival {letter}") for letter in "abc")]
    for entrant in entrants:
        entrant.post(f"tournaments/{league}/join/")
    ada.post(f"tournaments/{league}/start/")
    while director.advance(league):
        pass
    send()
    for entrant in entrants:
        [push] = entrant.device.pushes
        assert (push["title"], push["path"]) == ("3 games need you", f"/t/{league}")


def test_news_waits_for_more_but_not_for_ever(ada, bob):
    def queued(turn_seconds, age):
        path = ada.challenge(bob, turn_seconds=turn_seconds)
        QueuedPush.objects.filter(game=path[6:-1]).update(queued_at=now() - age)
        return len(queue.due(()))

    assert queued(60, queue.SETTLE) == 1
    QueuedPush.objects.update(queued_at=now() + timedelta(hours=1))
    assert queued(61, queue.SETTLE) == 0
    assert queued(62, queue.LONGEST_SETTLE) == 1


def test_a_live_turn_is_pushed_only_once_it_has_been_left_standing(battle, send):
    path, first, second = battle(turn_seconds=None)
    first.post(path + "shots/", square="A1")
    time_passes(seconds=30)
    assert send() == []
    for _ in range(2):
        time_passes(minutes=3)
        send()
    assert (first.device.titles, second.device.titles) == ([], ["Your turn"])
    second.post(path + "shots/", square="A1")
    time_passes(minutes=3)
    send()
    assert first.device.titles == ["Your turn"]


def test_a_friend_whose_clock_has_run_out_is_called_back(battle, send):
    path, late, other = battle(claim=True)
    time_passes(seconds=61)
    commands.run_out(path[6:-1], now())
    send()
    late.post(path + "shots/", square="A1")
    send()
    assert late.device.titles == ["Your time is up, but you can still move"]
    assert other.device.titles == []


def test_a_near_deadline_is_pushed_once_to_whoever_has_shots_left(ada, bob, battle, send):
    path, *_ = battle(pace="own")
    for square in hull_of(FLEETS[1]):
        ada.post(path + "shots/", square=square)
    time_passes(hours=59)
    assert send() == []
    for _ in range(2):
        time_passes(hours=2)
        send()
    assert (ada.device.titles, bob.device.titles) == ([], ["Your time is running out"])
    assert 10 * 3600 < int(bob.device.requests[0][0]["TTL"]) <= 11 * 3600


def test_a_game_against_a_bot_is_no_news(ada, send):
    game_id = ada.post("games/", opponent="easy")["id"]
    commands.cancel(game_id)
    assert send() == ada.unseen() == []


def test_a_push_is_in_the_language_of_its_subscription(ada, caller, send):
    guest = caller("Jürgen", language="de")
    ada.post(f"games/{guest.post('games/', opponent='friend')['id']}/join/")
    commands.cancel(StoredGame.objects.get().id)
    send()
    assert (guest.device.titles, ada.device.titles) == (["Kein Ergebnis"], ["No result"])
