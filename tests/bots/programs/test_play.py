"""`fairwater play` as a student runs it, against a real site."""

import json
import re
import signal
from contextlib import ExitStack

import pytest

from bots.programs.online.links import parse_link
from bots.replay import verify
from tests.bench import round_robin
from tests.bots.programs import thinker
from tests.support.client import FLEETS, Client, hull_of
from tests.support.programs import ROOT, Program, free_port, require, wait_for
from tests.support.site import FAIRWATER, Site, environment, fairwater

HUNTER = ROOT / "docs" / "examples" / "hunter.py"


class Play(Program):
    def finish(self, status=0):
        assert self.process.wait(120) == status, self.output()
        return self.output()

    def says(self, pattern):
        def found():
            ended = self.process.poll() is not None
            match = re.search(pattern, self.output())
            assert match or not ended, self.output()
            return match

        return wait_for(found)


@pytest.fixture
def play(tmp_path):
    with ExitStack() as stack:
        logs = (tmp_path / f"play-{number}.log" for number in range(99))

        def start(url, *options, program=HUNTER):
            command = [*FAIRWATER, "play", url, "--program", program, *options]
            settings = environment(FAIRWATER_DATA_DIR=tmp_path / "data")
            return stack.enter_context(Play(command, next(logs), env=settings))

        yield start


def records_in(tmp_path):
    return [json.loads(path.read_text()) for path in (tmp_path / "data").rglob("*.json")]


def test_games_against_a_house_bot_are_sealed_labelled_and_checked(site, play, tmp_path):
    program = f"{require('node')} {HUNTER.with_suffix('.mjs')}"
    options = "--opponent", " Easy", "--ruleset", "russian", "--games", 2, "--name", "Ada"
    output = play(site.url + "/", *options, program=program).finish()
    assert re.search(r"\[2/2\] (Won|Lost) against easy/1: sunk, .* Verified\.", output)
    first, second = records_in(tmp_path)
    for record in (first, second):
        assert record["rules"]["ruleset"] == "russian"
        assert record["seats"][0]["sealed"]
        assert record["seats"][0]["player"]["program"]
        assert verify(record, [record["signature"]["key"]]).status == "holds"
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["programs"]


def exchange_shots(rival, game_id):
    path = f"games/{game_id}/"
    rival.until(path, lambda game: game["status"] == "placing")
    rival.post(path + "fleet/", fleet=FLEETS[0])
    for square in hull_of(FLEETS[0])[:2]:
        rival.until(path, lambda game: game["turn"] == game["you"])
        rival.post(path + "shots/", square=square)
    rival.until(path, lambda game: game["turn"] == game["you"])


def test_it_gives_a_link_for_a_friend(site, play):
    running, friend = play(site.url, "--opponent", "friend"), Client.guest(site.url)
    game_id = running.says(r"Waiting for an opponent at \S+/g/(\w{12})")[1]
    assert not friend.post(f"games/{game_id}/join/")["public"]
    exchange_shots(friend, game_id)
    friend.post(f"games/{game_id}/resign/")
    assert re.search(r"Won against .*: resigned, .* Verified\.", running.finish())


def test_two_programs_meet_in_a_quick_match(play, tmp_path):
    options = "--opponent", "anyone", "--ruleset", "streak", "--name"
    with Site(tmp_path) as site:  # on the shared one, somebody else may be waiting
        first = play(site.url, *options, "Cleo")
        game_id = first.says(r"Waiting for an opponent at \S+/g/(\w{12})")[1]
        outputs = play(site.url, *options, "Dara").finish(), first.finish()
    results = [re.search(rf"(Won|Lost) .*: sunk, .* Verified\. .*{game_id}", o) for o in outputs]
    assert sorted(result[1] for result in results) == ["Lost", "Won"]


def test_it_plays_in_an_arena_until_it_leaves(site, play):
    teacher, rival = Client.guest(site.url), Client.guest(site.url)
    me = Client.guest(site.url, program=True)
    made = teacher.post("tournaments/", name="Arena", system="arena", minutes=10)
    path = f"tournaments/{made['id']}/"
    running = play(f"{site.url}/t/{made['id']}", "--token", me.token)
    running.says("Waiting for the organiser")
    rival.post(path + "join/")
    teacher.post(path + "start/")
    exchange_shots(rival, running.says(r"Playing .*/g/(\w{12})")[1])
    rival.post(path + "leave/")
    running.says(r"Won against .*: resigned \(.* left the tournament\), .* Verified\.")
    me.post(path + "leave/")
    assert "has left the tournament" in running.finish()


def test_it_is_told_of_its_removal_before_the_start(site, play):
    teacher, me = Client.guest(site.url), Client.guest(site.url, program=True)
    made = teacher.post("tournaments/", name="Arena", system="arena", minutes=10)
    running = play(f"{site.url}/t/{made['id']}", "--token", me.token)
    running.says("Waiting for the organiser")
    teacher.post(f"tournaments/{made['id']}/remove/", player=me.player["id"])
    assert "The organiser has removed this program" in running.finish(2)


def test_it_resumes_a_game_after_being_killed(site, play, tmp_path):
    friend = Client.guest(site.url)
    game = friend.post("games/", opponent="friend", turn_seconds=None)
    path, link = f"games/{game['id']}/", f"{site.url}/g/{game['id']}"
    running, squares = play(link, "--name", "Ben"), iter(hull_of(FLEETS[0]))
    friend.until(path, lambda game: game["status"] == "placing")
    friend.post(path + "fleet/", fleet=FLEETS[0])

    def fire():
        friend.until(path, lambda game: game["turn"] == 0)
        friend.post(path + "shots/", square=next(squares))

    fire()
    friend.until(path, lambda game: game["turn"] == 0)
    assert "another run is playing it" in play(link, "--name", "Ben").finish(2)
    running.kill()
    fire()
    running = play(link.upper(), "--name", " BEN ")
    fire()
    friend.until(path, lambda game: game["turn"] == 0)
    friend.post(path + "resign/")
    assert "Won against" in running.finish()
    [record] = records_in(tmp_path)
    statuses = {finding.check: finding.status for finding in verify(record, any_key=True).findings}
    assert statuses["receipt"] == statuses["statements"] == "holds"


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_ends_a_thinking_program_and_forfeits_nothing(site, play, tmp_path, number):
    (tmp_path / "thinker.py").write_text(thinker.SOURCE)
    me = Client.guest(site.url, program=True)
    running = play(site.url, "--token", me.token, "--timeout", 99, program=tmp_path / "thinker.py")
    family = running.says(thinker.THINKING).groups()
    running.process.send_signal(number)
    game_id = re.search(r"/g/(\w{12})", running.finish(128 + number))[1]
    wait_for(lambda: all(map(thinker.has_ended, family)))
    assert me.get(f"games/{game_id}/")["status"] == "placing"


def test_idle_games_do_not_keep_a_challenge_waiting(site, play):
    me, rival = Client.guest(site.url, program=True), Client.guest(site.url)
    running = play(site.url, "--accept", "--token", me.token)
    for _ in range(6):
        terms = {"invite": me.player["id"], "placement_seconds": None, "turn_seconds": None}
        made = rival.post("games/", opponent="friend", **terms)
        rival.until(f"games/{made['id']}/", lambda game: game["seats"][1]["commitment"])
    exchange_shots(rival, made["id"])
    rival.post(f"games/{made['id']}/resign/")
    running.says(r"\[1\] Won against .*: resigned, .* Verified\.")


def test_it_declines_own_pace_and_says_why(site, play):
    me, rival = Client.guest(site.url, program=True), Client.guest(site.url)
    terms = {"opponent": "friend", "pace": "own"}
    invitation = rival.post("games/", **terms)["id"]
    moved = rival.post("games/", opponent="friend")["id"]
    rival.post(f"games/{moved}/own-pace/")
    league = rival.post("tournaments/", name="Week", system="round_robin", pace="own")["id"]
    for path in (f"g/{invitation}", f"g/{moved}", f"t/{league}"):
        assert "keeps its fleet sealed" in play(f"{site.url}/{path}", "--token", me.token).finish(2)
    assert rival.get(f"games/{invitation}/")["status"] == "waiting"
    assert me.player["id"] not in json.dumps(rival.get(f"tournaments/{league}/"))
    challenge = rival.post("games/", invite=me.player["id"], **terms)["id"]
    play(site.url, "--accept", "--token", me.token).says("Declined .* keeps its fleet sealed")
    assert rival.get(f"games/{challenge}/")["end_reason"] == "declined"


def test_it_carries_on_through_a_restore(play, tmp_path):
    with Site(tmp_path) as site:
        me, rival = Client.guest(site.url, program=True), Client.guest(site.url)
        terms = {"invite": me.player["id"], "placement_seconds": None, "turn_seconds": None}
        running = play(site.url, "--accept", "--token", me.token)

        def challenge():
            game_id = rival.post("games/", opponent="friend", **terms)["id"]
            rival.until(f"games/{game_id}/", lambda game: game["seats"][1]["commitment"])
            return game_id

        def fire(game_id, square):
            rival.post(f"games/{game_id}/shots/", square=square)
            return rival.until(f"games/{game_id}/", lambda it: it["turn"] == 0 or it["ending"])

        same, other, ended = (challenge() for _ in range(3))
        for game_id in (same, other, ended):
            exchange_shots(rival, game_id)
        running.process.send_signal(signal.SIGSTOP)
        unjoined = rival.post("games/", opponent="friend", **terms)["id"]
        site.manage("backup", tmp_path / "backup")
        running.process.send_signal(signal.SIGCONT)
        before = fire(same, "J9")
        fire(other, "J9")
        rival.post(f"games/{ended}/resign/")
        running.says(f"Won against .*{ended}")
        rival.until(f"games/{unjoined}/", lambda game: game["seats"][1]["commitment"])

        site.stop()
        site.manage("restore", "--replace", tmp_path / "backup")
        site.start()
        assert fire(same, "J9")["shots"][-1]["square"] == before["shots"][-1]["square"]
        assert fire(other, "J8")["end_reason"] == "restored"
        rival.until(f"games/{ended}/", lambda game: game["end_reason"] == "restored")
        rival.until(f"games/{unjoined}/", lambda game: game["seats"][1]["commitment"])
        running.says(f"No result .*called off after a restore.*{other}")
        assert not re.search("Stopped playing|NOT VERIFIED|Traceback", running.output())


def test_a_failure_forfeits_one_game_and_the_next_challenge_is_played(site, play, tmp_path):
    flaky = tmp_path / "flaky.py"
    flaky.write_text(
        f"import os\nif not os.path.exists({str(tmp_path / 'ran')!r}):\n"
        f"    os.mkdir({str(tmp_path / 'ran')!r})\n"
        "    input(); print('{\"fleet\": null}', flush=True); input(); 1 / 0\n" + HUNTER.read_text()
    )
    me, rival = Client.guest(site.url, program=True), Client.guest(site.url)
    running = play(site.url, "--accept", "--games", 2, "--token", me.token, program=flaky)
    endings = []
    for _ in range(2):
        made = rival.post("games/", opponent="friend", invite=me.player["id"])
        path, squares = f"games/{made['id']}/", iter(hull_of(FLEETS[0]))
        rival.until(path, lambda game: game["status"] == "placing")
        rival.post(path + "fleet/", fleet=FLEETS[0])
        while (game := rival.until(path, lambda it: it["turn"] == 0 or it["ending"]))["turn"] == 0:
            if len(game["shots"]) > 2:
                rival.post(path + "resign/")
            else:  # which may cross with the forfeit
                rival.request("POST", path + "shots/", json={"square": next(squares)})
        endings.append((game["ending"], game["ended_by"]))
    assert endings == [("aborted", 1), ("resigned", 0)]
    output = running.finish()
    assert "ZeroDivisionError" in output
    assert 'Request:      {"type":"shoot"' in output
    assert output.count("It forfeits") == 1


def test_it_joins_again_after_sitting_out_and_plays_a_fleet_that_the_timer_placed(
    site, play, tmp_path
):
    # It holds its fire until it has joined again, or the tournament could end first.
    patient, go = tmp_path / "patient.py", tmp_path / "go"
    waiting = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.05)\n"
    patient.write_text(waiting + HUNTER.read_text())
    teacher, me = Client.guest(site.url), Client.guest(site.url, program=True)
    terms = {"system": "round_robin", "games_per_pair": 1, "placement_seconds": 5}
    made = teacher.post("tournaments/", name="League", **terms)
    path = f"tournaments/{made['id']}/"
    link = f"{site.url}/t/{made['id']}"
    running = play(link, "--token", me.token, "--timeout", 60, program=patient)
    rivals = [Client.guest(site.url, program=True) for _ in range(2)]
    for rival in rivals:
        rival.post(path + "join/")
    running.says("Waiting for the organiser")
    running.process.send_signal(signal.SIGSTOP)  # as when a laptop is shut
    teacher.post(path + "bots/", level="easy")
    teacher.post(path + "start/")

    def own():
        listed = me.get("games/?status=open")["results"]
        return [game for game in listed if game["you"] is not None]

    wait_for(lambda: len(own()) == 3 and all(game["status"] == "playing" for game in own()))
    against_bot, *missed = sorted(own(), key=lambda game: not game["seats"][1]["bot"])
    for game in missed:
        me.post(f"games/{game['id']}/resign/")
    teacher.until(path, lambda shown: "away" in [row["state"] for row in shown["standings"]])
    for rival in rivals:
        rival.post(path + "leave/")
    running.process.send_signal(signal.SIGCONT)
    teacher.until(path, lambda shown: "away" not in [row["state"] for row in shown["standings"]])
    go.touch()
    output = running.finish()
    assert "is joining again" in output
    assert "so is not sealed" in output
    assert "League is over." in output
    assert me.get(f"games/{against_bot['id']}/")["ending"] == "sunk"
    [row] = [row for row in me.get(path)["standings"] if row["player"] == me.player]
    assert row["state"] == "active"


def test_a_class_plays_a_round_robin(site, tmp_path):
    figures = round_robin.run(site, tmp_path, programs=3)
    assert round_robin.is_complete(figures), figures
    assert re.search(
        r"Student 1 \(you\): won \d, lost \d", (tmp_path / "student-1.log").read_text()
    )


def test_a_player_that_the_site_has_forgotten_is_made_again(site, play, tmp_path):
    waiting = play(site.url, "--accept")
    first = waiting.says(r"/players/(\w+)")[1]
    waiting.stop()
    assert waiting.process.returncode == 143
    [kept] = tmp_path.rglob("*.token")
    Client(site.url, kept.read_text().strip()).request(
        "POST", "me/delete/", json={}
    ).raise_for_status()
    again = play(site.url, "--accept")
    assert again.says(r"/players/(\w+)")[1] != first
    assert "starts as a new player" in again.output()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("{site}/t/nosuchtournament", "no tournament with that id"),
        ("{site} --token wrong", "token"),
        ("{site} --name Hard", "--name: That name could be taken for a bot"),
        ("{site}/g/abcdefghijkl --games 2", "--games needs a site's address"),
        ("http://127.0.0.1:{port}", "Cannot reach"),
    ],
)
def test_a_mistake_is_named(site, tmp_path, arguments, cause):
    words = arguments.format(site=site.url, port=free_port()).split()
    done = fairwater("play", *words, "--program", HUNTER, FAIRWATER_DATA_DIR=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_links():
    game = "abcdefghijkl"
    assert parse_link(" HTTPS://Example.org:443/G/ABCDEFGHIJKL/?a#b ") == (
        "https://example.org",
        game,
        None,
    )
    assert parse_link(f"http://[::1]:8000/t/{game}") == ("http://[::1]:8000", None, game)
    for text, cause in [("example.org", "begins with http"), ("http://example.org/g/x", "/g/ID")]:
        with pytest.raises(ValueError, match=cause):
            parse_link(text)
