"""Where pushes may go, what ends them, and what a service's answer does."""

import pytest
from django.test import Client

from games import limits
from games.players import accounts
from rooms.push import protocol, queue, sender
from rooms.push.models import QueuedPush, Subscription
from tests.support.people import PASSWORD
from tests.support.programs import free_port
from tests.support.push import Device


def test_only_known_services_are_allowed():
    """Only as text. Nothing is subscribed, so nothing can be sent."""
    for host in (
        "fcm.googleapis.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-par02p.notify.windows.com",
    ):
        assert protocol.is_allowed(f"https://{host}/w/?token=a%2Bb:c-d_e")
        for other in (
            f"http://{host}/a",
            f"https://{host}:8443/a",
            f"https://{host}.example/a",
            f"https://{host}@push.example/a",
            f"https://push.example\\.{host}/a",
            f"https://push.example/{host}/a",
            f"https://{host}/a\n",
            f"https://{host}/{'a' * 2000}",
        ):
            assert not protocol.is_allowed(other), other


def test_a_bad_subscription_is_refused_by_its_field(ada):
    good = ada.device.subscription
    for field, value in [
        ("endpoint", None),
        ("endpoint", "https://push.example/a"),
        ("endpoint", good["endpoint"] + "\0"),
        ("keys", "text"),
        ("keys", good["keys"] | {"auth": "short"}),
        ("keys", good["keys"] | {"p256dh": "B" * 87}),
    ]:
        refusal = ada.send("me/push/", **good | {field: value})
        assert (refusal.status_code, refusal.json()["field"]) == (400, field)
    assert Client().post("/api/v1/me/push/", good, "application/json").status_code == 401


def test_a_repeat_writes_nothing_and_a_browser_has_one_player(ada, bob, send):
    stored = list(Subscription.objects.values())
    ada.post("me/push/", **ada.device.subscription)
    bob.post("me/push/remove/", endpoint=ada.device.subscription["endpoint"])
    assert list(Subscription.objects.values()) == stored
    [listed] = accounts.personal_data(ada.player)["push_subscriptions"]
    assert listed["endpoint"] == ada.device.subscription["endpoint"]
    bob.challenge(ada)
    bob.post("me/push/", **ada.device.subscription)
    assert send() == []


def _new_password(caller):
    caller.player.set_password("another one entirely")
    caller.player.save()


ENDINGS = {
    "removing": lambda it: it.post("me/push/remove/", endpoint=it.device.subscription["endpoint"]),
    "signing out": lambda it: it.client.logout(),
    "a new password elsewhere": _new_password,
    "a ban": lambda it: accounts.ban(it.player),
    "deletion": lambda it: it.post("me/delete/"),
    "revoking": lambda it: it.player.revoke_tokens(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_ends_a_subscription(ada, caller, send, ending):
    leaver = caller("Bob", cookie=ending != "revoking")
    ada.challenge(leaver)
    ENDINGS[ending](leaver)
    send()
    assert leaver.device.pushes == []
    assert not Subscription.objects.filter(player=leaver.player).exists()


def test_a_guest_who_signs_up_stays_subscribed(ada, caller, send):
    guest = caller("Bob", cookie=True)
    guest.post("me/sign-up/", username="Robert", password=PASSWORD)
    ada.challenge(guest)
    assert send() == ["sent"]


def test_the_host_can_turn_it_off(ada, bob, settings):
    settings.PUSH = False
    ada.challenge(bob)
    assert not QueuedPush.objects.exists()
    assert ada.client.get("/api/v1/push/").status_code == 404
    assert ada.send("me/push/", **ada.device.subscription).status_code == 404


def test_an_origin_that_the_host_has_taken_out_gets_nothing(ada, bob, send, settings):
    ada.challenge(bob)
    settings.PUSH_ORIGINS = []
    assert send() == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(ada, bob, send, status):
    bob.device.status = status
    ada.challenge(bob)
    assert send() == ["gone"]
    assert not Subscription.objects.filter(player=bob.player).exists()


def test_a_redirect_is_not_followed(ada, bob, send):
    bob.device.status, bob.device.location = 307, ada.device.subscription["endpoint"]
    ada.challenge(bob)
    assert send() == ["refused"]
    assert ada.device.requests == []


def test_a_busy_service_is_tried_again_later_and_only_a_few_times(ada, bob, send):
    bob.device.status = 503
    ada.challenge(bob)
    assert send() + send() == ["failed"]
    assert [send(waits_over=True) for _ in range(4)] == [["failed"]] * 3 + [[]]


def test_a_service_that_was_not_reached_is_tried_again(ada, bob, send, settings):
    closed = Device(f"http://127.0.0.1:{free_port()}")
    settings.PUSH_ORIGINS = [*settings.PUSH_ORIGINS, closed.origin]
    bob.post("me/push/", **closed.subscription)
    ada.challenge(bob)
    assert sorted(send()) == ["failed", "sent"]
    assert send(waits_over=True) == ["failed"]


def test_a_service_that_hangs_is_given_up_on_and_not_sent_a_double(ada, bob, send, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(sender, "CONNECT_SECONDS", None)
    bob.device.answering.clear()
    ada.challenge(bob)
    assert send() + send(waits_over=True) == ["unknown"]


def test_one_process_sends_a_push_and_another_only_if_that_one_dies(ada, bob, send):
    ada.challenge(bob)
    here, there = (Subscription.objects.get(player=bob.player) for _ in range(2))
    assert queue.claim(here)
    assert not queue.claim(there)
    assert send() == []
    assert send(waits_over=True) == ["sent"]


def test_challengers_cannot_flood_a_phone(bob, caller, send, settings):
    settings.RATE_LIMITS = True
    pests = [caller(f"Pest {letter}") for letter in "abcd"]
    counts = []
    for pest in pests:
        for seconds in range(60, 64):
            pest.challenge(bob, turn_seconds=seconds)
        counts.append(QueuedPush.objects.count())
    assert counts == [3, 6, 9, 10]


def test_pushes_past_the_limit_wait_and_come_as_one(ada, bob, send, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "PUSHES", limits.Limit("few", "", 1, 600))
    for seconds in range(60, 63):
        ada.challenge(bob, turn_seconds=seconds)
        send()
    assert bob.device.titles == ["Ada challenges you"]
    settings.RATE_LIMITS = False
    send(waits_over=True)
    assert bob.device.titles[1:] == ["2 games need you"]


def test_a_player_keeps_only_their_latest_browsers(ada, push_service):
    for _ in range(limits.MAX_PUSH_SUBSCRIPTIONS_PER_PLAYER):
        ada.post("me/push/", **push_service.device().subscription)
    endpoints = list(Subscription.objects.values_list("endpoint", flat=True))
    assert len(endpoints) == limits.MAX_PUSH_SUBSCRIPTIONS_PER_PLAYER
    assert ada.device.subscription["endpoint"] not in endpoints
