"""Games that need nobody present, on one process and on two."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from games.rules.board import SQUARE_NAMES
from tests.support.client import FLEETS, Client, hull_of, started
from tests.support.people import member

WATER = [[name for name in SQUARE_NAMES if name not in hull_of(fleet)] for fleet in FLEETS]


def test_both_seats_fire_at_once_and_every_shot_is_answered(urls):
    players, path, _ = started(*urls, pace="own")
    runs = [WATER[1][:3] + hull_of(FLEETS[1]), WATER[0][:9] + hull_of(FLEETS[0])[:5]]

    def sitting(seat):
        with players[seat].socket(path) as socket:
            game = socket.state()
            for count, square in enumerate(runs[seat], 1):
                socket.send("shot", square=square)
                while shots_by(game, seat) < count:
                    frame = socket.next("state", "shot", "error")
                    game = frame.get("game") or game | {"shots": [*game["shots"], frame["shot"]]}

    with ThreadPoolExecutor() as pool:
        list(pool.map(sitting, (0, 1)))
    for square in WATER[0][9:16]:
        record = players[1].post(path + "shots/", square=square)
        if record["ending"]:
            break
    assert (record["ending"], record["winner"]) == ("sunk", 0)
    assert [shot["square"] for shot in record["shots"] if shot["seat"] == 0] == runs[0]


def shots_by(game, seat):
    shots = [shot for shot in game["shots"] if shot["seat"] == seat] + game["seats"][seat]["ahead"]
    return len({shot["square"] for shot in shots})


def test_a_shot_ahead_reaches_every_socket_of_its_seat_and_no_other(urls):
    players, path, first = started(*urls, pace="own")
    shooter, elsewhere = players[1 - first], urls[first]
    with (
        shooter.at(elsewhere).socket(path) as second_device,
        players[first].socket(path) as rival,
        Client(elsewhere).socket(path) as watcher,
    ):
        for socket in (second_device, rival, watcher):
            socket.state()
        shooter.post(path + "shots/", square="A1")
        assert second_device.state()["seats"][1 - first]["ahead"][0]["square"] == "A1"
        for socket in (rival, watcher):
            socket.send("ping")
            assert socket.next("state", "shot", "pong")["type"] == "pong"


def leave_fleet(player, seconds):
    terms = {"opponent": "anyone", "pace": "own", "turn_seconds": seconds}
    path = f"games/{player.post('games/', **terms)['id']}/"
    player.post(path + "fleet/", fleet=FLEETS[0])
    return path, terms


def test_a_waiting_fleet_is_kept_from_programs_and_the_blocked_and_goes_with_its_owner(site):
    leaver, pest, wary = (Client.guest(site.url) for _ in range(3))
    path, terms = leave_fleet(leaver, 98_764)
    leaver.post(f"players/{pest.player['id']}/block/")
    wary.post(f"players/{leaver.player['id']}/block/")
    for visitor in (pest, wary, Client.guest(site.url, program=True)):
        assert visitor.refusal(path + "join/") == (403, "forbidden")
        assert visitor.post("games/", **terms)["status"] == "waiting"
    leaver.request("POST", "me/delete/").raise_for_status()
    assert pest.get(path)["end_reason"] == "deleted"


def test_a_waiting_fleet_is_rated_and_a_rematch_needs_nobody_present(site):
    leaver, visitor = member(site.url), member(site.url)
    path, _ = leave_fleet(leaver, 98_763)
    visitor.post(path + "join/")
    visitor.post(path + "fleet/", fleet=FLEETS[1])
    for square in ("I10", "J10"):
        visitor.post(path + "shots/", square=square)
    rating = visitor.post(path + "resign/")["seats"][1]["rating"]
    assert rating["after"] < rating["before"]
    with visitor.socket(path) as socket:
        socket.send("rematch")
        socket.state(lambda game: game["rematch_offers"][1])
    rematch = leaver.get(f"games/{leaver.post(path + 'rematch/')['rematch']}/")
    assert (rematch["rules"]["pace"], rematch["status"]) == ("own", "placing")


def test_a_fleet_left_for_a_stranger_is_offered_once_it_is_placed(site):
    leaver, early, visitor = (Client.guest(site.url) for _ in range(3))
    terms = {"opponent": "anyone", "pace": "own", "turn_seconds": 98_765}
    left = leaver.post("games/", **terms)["id"]
    assert early.post("games/", **terms)["status"] == "waiting"
    leaver.post(f"games/{left}/fleet/", fleet=FLEETS[0])
    with visitor.socket("lobby/") as lobby:
        while left not in [seek["id"] for seek in lobby.next("lobby")["seeks"]]:
            pass
    assert visitor.post("games/", **terms)["id"] == left
    assert visitor.post(f"games/{left}/fleet/", fleet=FLEETS[1])["status"] == "playing"


def test_one_player_may_leave_only_a_few_fleets(site):
    leaver, terms = Client.guest(site.url), {"opponent": "anyone", "pace": "own"}
    for seconds in range(70_001, 70_004):
        leaver.post("games/", turn_seconds=seconds, **terms)
    assert leaver.refusal("games/", turn_seconds=70_004, **terms) == (429, "rate_limited")


def test_the_link_of_a_live_invitation_leads_to_the_game_that_it_became(site):
    maker, friend = Client.guest(site.url), Client.guest(site.url)
    path = f"games/{maker.post('games/', opponent='friend', ruleset='streak', claim=True)['id']}/"
    moved = maker.post(path + "own-pace/")
    assert maker.post(path + "own-pace/")["rematch"] == moved["rematch"]
    joined = friend.post(path + "join/")
    rules = joined["rules"]
    assert (joined["id"], rules["pace"], rules["ruleset"]) == (moved["rematch"], "own", "streak")


def test_an_invitation_taken_while_its_maker_is_away_waits_for_them(urls):
    maker, friend = map(Client.guest, urls)
    path = f"games/{maker.post('games/', opponent='friend')['id']}/"
    with maker.socket(path) as socket:
        socket.send("away")
        socket.next("pong")
        joined = friend.post(path + "join/")
        assert (joined["held_for"], joined["deadline"]) == (0, None)
        socket.send("ready")
        assert socket.state(lambda game: game["deadline"])["held_for"] is None


def test_a_maker_who_has_come_back_is_not_waited_for(site):
    maker, friend = Client.guest(site.url), Client.guest(site.url)
    path = f"games/{maker.post('games/', opponent='friend')['id']}/"
    with maker.socket(path) as socket:
        socket.send("away")
        socket.next("pong")
        socket.send("ready")
        socket.state()
        assert friend.post(path + "join/")["held_for"] is None


def test_a_friend_claims_a_win_once_the_referee_has_seen_the_clock_run_out(urls):
    players, path, first = started(*urls, turn_seconds=5, claim=True)
    for seat in (first, 1 - first):
        players[seat].post(path + "shots/", square="A1")
    assert players[0].until(path, lambda game: game["overdue"])["status"] == "playing"
    assert players[1 - first].post(path + "claim/")["winner"] == 1 - first


@pytest.mark.parametrize(
    "terms",
    [
        {"opponent": "hard", "pace": "own"},
        {"opponent": "friend", "pace": "own", "turn_seconds": None},
        {"opponent": "friend", "pace": "own", "claim": True},
        {"opponent": "anyone", "claim": True},
    ],
)
def test_terms_that_cannot_go_together_are_refused(site, terms):
    assert Client.guest(site.url).refusal("games/", **terms) == (400, "invalid")
