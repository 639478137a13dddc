"""Rooms and threads, under conditions that a running server seldom shows."""

import asyncio
import json
from contextvars import ContextVar
from types import SimpleNamespace

import pytest
from django.utils import translation

from games.storage.threads import in_thread
from rooms.sockets import frames
from rooms.sockets.hub import Hub
from tests.games.rules.table import after, playing


class SlowSocket:
    """Its sends suspend, as they may under another server."""

    identity, reads_fired = SimpleNamespace(player_id=None), True

    def __init__(self, fails=False):
        self.versions, self.fails = [], fails

    async def send(self, text):
        await asyncio.sleep(0)
        if self.fails:
            raise ConnectionError
        frame = json.loads(text)
        if version := frame.get("game", frame).get("version"):
            self.versions.append(version)


@pytest.fixture(autouse=True)
def key(db):
    frames.keyring.load()


def test_sockets_may_come_and_go_while_a_send_is_suspended():
    hub, start = Hub(), playing()
    stayer, visitors = SlowSocket(), [SlowSocket() for _ in range(5)]

    async def visit(socket):
        async with hub.joined(socket, start):
            await asyncio.sleep(0)

    async def play():
        async with hub.joined(stayer, start):
            shots = [hub.show(after(start, *range(count))) for count in (1, 2, 3)]
            await asyncio.gather(shots[0], *map(visit, visitors), *shots[1:])

    asyncio.run(play())
    assert stayer.versions == list(range(start.version, start.version + 4))
    assert all(each.versions == sorted(each.versions) for each in visitors)


def test_a_socket_that_fails_on_its_way_in_leaves_no_room():
    hub = Hub()

    async def enter():
        async with hub.joined(SlowSocket(fails=True), playing()):
            pass

    with pytest.raises(ConnectionError):
        asyncio.run(enter())
    assert hub.rooms == {}


def test_a_thread_keeps_context_variables_and_the_active_language():
    variable = ContextVar("variable")

    async def language_in_thread():
        translation.activate("de")
        variable.set(7)
        return await in_thread(lambda: (translation.get_language(), variable.get()))

    assert asyncio.run(language_in_thread()) == ("de", 7)
