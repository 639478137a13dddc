import psycopg

from tests.support.client import FLEETS, Client, started


def until(socket, kind, holds):
    while not holds(frame := socket.next(kind)):
        pass
    return frame


def test_your_feed_tells_of_challenges_new_games_and_turns(urls):
    host, guest = Client.guest(urls[0]), Client.guest(urls[1])
    with guest.socket("me/") as feed:
        assert feed.next("games")["games"] == []
        game_id = host.post("games/", opponent="friend", invite=guest.player["id"])["id"]
        [entry] = feed.next("games")["games"]
        assert (entry["id"], entry["status"], entry["you"]) == (game_id, "waiting", None)
        path = f"games/{game_id}/"
        guest.post(path + "join/")
        assert feed.next("games")["games"][0]["to_place"]
        for player, fleet in zip((host, guest), FLEETS, strict=True):
            turn = player.post(path + "fleet/", fleet=fleet)["turn"]
        playing = until(feed, "games", lambda frame: frame["games"][0]["status"] == "playing")
        assert playing["games"][0]["your_turn"] == (turn == 1)
        (host, guest)[turn].post(path + "shots/", square="A1")
        assert feed.next("games")["games"][0]["your_turn"] == (turn == 0)
        host.post(path + "resign/")
        assert feed.next("games")["games"] == []


def test_your_feed_heals_a_change_that_nobody_broadcast(cluster):
    players, path, first = started(cluster.sites[0].url)
    with players[first].socket("me/") as feed, psycopg.connect(cluster.postgres.url) as database:
        assert feed.next("games")["games"][0]["your_turn"]
        change = "UPDATE games_game SET first = 1 - first, version = version + 1 WHERE id = %s"
        database.execute(change, [path[6:-1]])
        database.commit()
        assert not feed.next("games")["games"][0]["your_turn"]


def test_your_feed_needs_a_player_and_ends_with_them(site):
    with Client(site.url).socket("me/") as feed:
        assert feed.close_code() == 4401
    player = Client.guest(site.url)
    with player.socket("me/") as feed:
        feed.next("games")
        player.request("POST", "me/delete/")
        assert feed.close_code() == 4401


def test_the_lobby_lists_seeks_and_public_games_and_nothing_private(urls):
    seeker, joiner = Client.guest(urls[0]), Client.guest(urls[0])
    with Client(urls[1]).socket("lobby/") as lobby:
        private = started(urls[0])[1][6:-1]
        sought = seeker.post("games/", opponent="anyone", ruleset="streak", turn_seconds=888)["id"]
        shown = until(lobby, "lobby", lambda frame: sought in str(frame["seeks"]))
        [seek] = [each for each in shown["seeks"] if each["id"] == sought]
        assert (seek["rules"]["ruleset"], seek["seats"][0]["player"]) == ("streak", seeker.player)
        joiner.post(f"games/{sought}/join/")
        shown = until(lobby, "lobby", lambda frame: sought in str(frame["games"]))
    assert sought not in str(shown["seeks"])
    assert private not in str(shown)


def test_a_change_soon_after_a_lobby_frame_still_reaches_every_tab(site):
    seeker = Client.guest(site.url)
    with Client(site.url).socket("lobby/") as older:
        older.next("lobby")
        sought = seeker.post("games/", opponent="anyone", turn_seconds=889)["id"]
        with Client(site.url).socket("lobby/") as newcomer:
            until(newcomer, "lobby", lambda frame: sought in str(frame))
            until(older, "lobby", lambda frame: sought in str(frame))
            seeker.post(f"games/{sought}/resign/")
            for lobby in (older, newcomer):
                until(lobby, "lobby", lambda frame: sought not in str(frame))


def test_a_phrase_reaches_the_room_and_nothing_else_can_be_said(urls):
    players, path, _ = started(*urls)
    with players[0].socket(path) as zero, players[1].socket(path) as one:
        until(zero, "presence", lambda frame: all(frame["online"]))
        zero.send("say", phrase=" Good_Luck ")
        for socket in (zero, one):
            assert socket.next("said") == {"type": "said", "seat": 0, "phrase": "good_luck"}
        zero.send("say", phrase="<b>anything</b>")
        assert zero.next("error")["code"] == "invalid"
        with Client.guest(urls[0]).socket(path) as watcher:
            watcher.send("say", phrase="hello")
            assert watcher.next("error")["code"] == "not_seated"


def test_phrases_and_challenges_are_rate_limited(lone):
    players, path, _ = started(lone.url)
    with players[0].socket(path) as socket:
        for _ in range(7):
            socket.send("say", phrase="oops")
        heard = [socket.next("said", "error").get("code") for _ in range(7)]
    assert heard == [None] * 6 + ["rate_limited"]
    terms = {"opponent": "friend", "invite": players[1].player["id"]}
    for _ in range(30):
        players[0].post("games/", **terms)
    assert players[0].refusal("games/", **terms) == (429, "rate_limited")
