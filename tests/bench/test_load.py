"""The benchmark's generator still plays whole games, so that it works when it is needed."""

import asyncio
from types import SimpleNamespace

from tests.bench.contenders import Fairwater
from tests.bench.load import flat_out
from tests.bench.pages import play_on_pages, play_the_daily
from tests.bench.scenarios import opened


def test_each_timed_shot_is_one_that_the_server_stored():
    async def play(server):
        async with opened(await server.matches(3)) as matches:
            return matches, await flat_out(matches)

    with Fairwater() as server:
        matches, waits = asyncio.run(play(server))
    assert all(match.over for match in matches)
    assert len(waits) == sum(match.viewers[1].shots for match in matches) >= 3 * 33


def test_the_model_of_the_pages_plays_a_whole_game():
    hurried = SimpleNamespace(at=lambda seconds: asyncio.sleep(0), is_catching_up=False)
    with Fairwater() as server:
        assert asyncio.run(play_on_pages(server, 0, hurried)) > 10
        assert asyncio.run(play_on_pages(server, 1, hurried, pace="own")) > 10
        assert asyncio.run(play_the_daily(server, 4, hurried)) > 17
