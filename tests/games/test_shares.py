import asyncio
from contextlib import ExitStack

import pytest
from django.core.cache import cache

from games import limits, shares
from games.rules.refusal import Refusal


@pytest.fixture
def spend(settings, monkeypatch):
    """Charges an address for seconds of CPU, on a clock that stands still."""
    settings.RATE_LIMITS = True
    cache.clear()

    class Clock:
        used = 0
        monotonic = staticmethod(lambda: 0)
        thread_time = classmethod(lambda clock: clock.used)

    monkeypatch.setattr(shares, "time", Clock)

    def charge(caller, seconds):
        with shares.OTHER.charging(caller):
            Clock.used += seconds

    yield charge
    cache.clear()


def started_of(*callers, share=shares.OTHER):
    """Which of these requests start at once, while none ends."""

    async def story():
        with ExitStack() as held:
            turns = [asyncio.create_task(share.wait_turn(each, held)) for each in callers]
            for _ in range(5):
                await asyncio.sleep(0)
            return [turn.done() for turn in turns]

    return asyncio.run(story())


def test_a_heavy_address_goes_one_at_a_time_and_then_waits(spend):
    spend("greedy", 0.2)
    assert started_of("greedy", "greedy") == [True, True]
    spend("greedy", 0.2)
    assert started_of("greedy", "greedy", "other", "other") == [True, False, True, True]
    spend("greedy", shares.BURST_SECONDS + 60)
    assert started_of("greedy", "other") == [False, True]
    assert started_of("greedy", "greedy", share=shares.PLAY) == [True, True]


def test_only_different_things_count_and_a_refused_one_stays_refused(spend):
    limit = limits.Limit("kinds", "Too many.", 2, 600)
    for thing in "abab":
        limit.spend_once("ann", thing)
    for _ in range(2):
        with pytest.raises(Refusal):
            limit.spend_once("ann", "c")
    limit.spend_once("ben", "c")
