"""Reviews asked of running sites."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg

from rooms.service import REVIEW_NICENESS
from tests.support.client import Client, finish, started
from tests.support.programs import wait_for
from tests.support.site import Site


def sunk(url):
    players, path, _ = started(url)
    return finish(players, path), path + "review/"


def done(review):
    return review["status"] == "done"


def under_way(review):
    return review["status"] == "working" and review["progress"] > 0


def test_a_game_in_play_has_no_review(site):
    players, path, _ = started(site.url)
    assert players[0].refusal(path + "review/") == (409, "wrong_status")
    assert players[0].request("GET", path + "review/").status_code == 409
    assert players[0].refusal("games/nosuchgame00/review/") == (404, "not_found")


def test_an_invitation_that_nobody_took_has_an_empty_review(site):
    host = Client.guest(site.url)
    path = f"games/{host.post('games/', opponent='friend')['id']}/"
    host.post(path + "resign/")
    host.post(path + "review/")
    assert host.until(path + "review/", done)["report"]["shots"] == []


def test_a_report_is_sent_compressed(site):
    _, path = sunk(site.url)
    visitor = Client(site.url)
    visitor.post(path)
    visitor.until(path, done)
    assert visitor.request("GET", path).headers["Content-Encoding"] == "gzip"


def test_callers_who_race_across_processes_share_one_review(cluster):
    visitors = [Client(site.url) for site in cluster.sites]
    record, path = sunk(cluster.sites[0].url)
    assert visitors[0].get(path) == {"status": "absent", "progress": 0, "report": None}

    with ThreadPoolExecutor(8) as threads:
        asked = list(threads.map(lambda each: each.request("POST", path), visitors * 4))
    assert {response.status_code for response in asked} == {200}
    review = visitors[0].until(path, done)
    assert review["progress"] == 1
    for judged, shot in zip(review["report"]["shots"], record["shots"], strict=True):
        assert judged.items() >= shot.items()

    again = visitors[1].request("POST", path)
    assert (again.status_code, again.json()) == (200, review)
    with psycopg.connect(cluster.postgres.url) as database:
        attempts = "SELECT attempts FROM reviews_review WHERE game_id = %s"
        assert database.execute(attempts, [record["id"]]).fetchall() == [(1,)]


def test_a_review_outlives_its_thinker_and_then_its_server(tmp_path):
    with Site(tmp_path) as site:
        visitor, (record, path) = Client(site.url), sunk(site.url)
        server = psutil.Process(site.process.pid)

        def thinkers():
            nice = min(server.nice() + REVIEW_NICENESS, 19)
            return [
                c
                for c in server.children()
                if c.nice() == nice and "spawn_main" in str(c.cmdline())
            ]

        visitor.post(path)
        (first,) = wait_for(thinkers)
        first.kill()
        visitor.until(path, under_way)
        assert first not in thinkers()
        site.kill()
        site.start()
        assert len(visitor.until(path, done)["report"]["shots"]) == len(record["shots"])
