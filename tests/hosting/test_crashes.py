"""SIGKILL in the thick of play. On leaving, a `Crowd` finishes every game and checks its record."""

from tests.support.crowd import Crowd
from tests.support.host import killed, log_of

OPPONENTS = ["friend"] * 6 + ["easy", "medium", "hard"] * 2


def tracebacks(*sites):
    return [line for site in sites for line in log_of(site) if "stack" in line]


def test_no_game_is_lost_as_each_part_of_a_cluster_is_killed(public):
    earlier = tracebacks(*public.sites)
    with Crowd(public.urls, OPPONENTS) as crowd:
        crowd.plays_on()
        for web in public.sites:
            with killed(web):
                crowd.plays_on()
        with killed(public.worker):
            crowd.plays_on(crowd.people)
        crowd.plays_on()
        with killed(public.redis):
            crowd.plays_on(crowd.people, shots=2)
        crowd.plays_on()
        public.postgres.kill()
        public.postgres.start()
        crowd.plays_on()
    assert tracebacks(*public.sites) == earlier


def test_no_game_is_lost_when_the_sqlite_site_is_killed(lone):
    with Crowd([lone.url], OPPONENTS) as crowd:
        for _ in range(2):
            crowd.plays_on()
            lone.kill()
            lone.start()
        crowd.plays_on()
    assert tracebacks(lone) == []
