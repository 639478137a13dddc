"""The site in this process, with no sender running, so that a test says when time has passed."""

import asyncio
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db.models import F
from django.test import Client
from django.utils import translation

from games.now import now
from games.players.models import Player, Token
from rooms.feeds.own_games import OwnGamesFeed
from rooms.push import queue, sender
from rooms.push.models import QueuedPush, Subscription


class Caller:
    """A guest who has subscribed with a token, or with a cookie."""

    def __init__(self, name, device, *, cookie=False, language="en"):
        self.player, self.device = Player.objects.create_guest(name), device
        headers = {"Accept-Language": language}
        if not cookie:
            headers["Authorization"] = f"Bearer {Token.objects.issue(self.player)}"
        self.client = Client(headers=headers)
        if cookie:
            self.client.force_login(self.player)
        self.post("me/push/", **device.subscription)

    def send(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def post(self, path, **body):
        response = self.send(path, **body)
        assert response.status_code < 300, response.content
        return response.content and response.json()

    def challenge(self, other, **rules):
        game = self.post("games/", opponent="friend", invite=other.player.id, **rules)
        return f"games/{game['id']}/"

    def unseen(self):
        return OwnGamesFeed().load([self.player.id])[self.player.id]["results"]


@pytest.fixture
def caller(db, settings, push_service):
    settings.PUSH_ORIGINS = [push_service.origin]
    cache.clear()
    yield lambda name, **options: Caller(name, push_service.device(), **options)
    translation.deactivate()  # a request leaves its language active


@pytest.fixture
def ada(caller):
    return caller("Ada")


@pytest.fixture
def bob(caller):
    return caller("Bob")


@pytest.fixture
def send():
    """Sends what a minute would, or with `waits_over` what any time would. Gives the outcomes."""

    def send(looking=(), waits_over=False):
        QueuedPush.objects.update(queued_at=F("queued_at") - timedelta(minutes=1))
        if waits_over:
            Subscription.objects.update(busy_until=now())
        outcomes = []
        for push in filter(None, map(queue.claim, queue.due(looking))):
            outcomes.append(asyncio.run(sender.deliver(push)))
            queue.finish(push, outcomes[-1])
        return outcomes

    return send
