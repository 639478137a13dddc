"""No live fleet, salt, seed or credential shows anywhere that a host or an intruder might look."""

import re

import psycopg
import redis

from tests.support.client import FLEETS, Client, seated, started
from tests.support.host import METRICS_TOKEN, PASSWORD, Browser, Host, log_of
from tests.support.wire import connect, read_until

COLUMNS = "seed, salt_0, salt_1, fleet_0, fleet_1, draft_0, draft_1"


def secrets_of(public, paths):
    with psycopg.connect(public.postgres.url) as database:
        ids = [path.split("/")[1] for path in paths]
        rows = database.execute(f"SELECT {COLUMNS} FROM games_game WHERE id = ANY(%s)", [ids])
        return {part for row in rows for value in row for part in value.split(",") if part}


def found_in(text, secrets):
    # A position is short enough to turn up by chance inside some longer random word.
    return [it for it in secrets if it in text and (len(it) > 4 or re.search(rf"\b{it}", text))]


def play_a_little(public):
    """Games in each state, by every route. Returns their paths and the players' credentials."""
    players, path, first = started(*public.urls)
    with players[first].socket(path) as socket, players[1 - first].socket(path) as other:
        other.state()
        socket.send("shot", square="F1")
        other.next("shot")
        players[1 - first].post(path + "shots/", square="F1")
    placers, placing = seated(*public.urls)
    placers[0].post(placing + "draft/", fleet=FLEETS[1])
    browser = Browser(public.urls[0])
    browser.call("session/")
    browser.call("me/sign-up/", username=f"Spy {path[6:14]}", password=PASSWORD)
    bot = f"games/{browser.call('games/', opponent='hard')['id']}/"
    with browser.socket(bot) as socket:
        socket.send("fleet", fleet=FLEETS[0], salt="5a" * 32)
        Client(public.urls[0]).until(bot, lambda game: game["turn"] == 0)
        socket.send("shot", square="F1")
        Client(public.urls[0]).until(bot, lambda game: len(game["shots"]) >= 2)
    tokens = [player.token for player in (*players, *placers)]
    return [path, placing, bot], {*tokens, browser.cookie("sessionid"), PASSWORD, METRICS_TOKEN}


def test_nothing_secret_reaches_redis_logs_metrics_or_the_admin(public, admin):
    with connect(public.redis.port) as monitor, redis.Redis.from_url(public.redis.url) as store:
        monitor.sendall(b"MONITOR\r\n")
        paths, credentials = play_a_little(public)
        store.echo("the end")
        traffic = re.sub(r"\\x..", " ", read_until(monitor, b"the end").decode())
    assert all(word in traffic for word in ("PUBLISH", "randomness", "limit:"))
    secrets = secrets_of(public, paths) | credentials
    pages = ["", "games/storedgame/", "players/player/"]
    for path in paths:
        game = Client(public.urls[0]).get(path)
        pages.append(f"games/storedgame/{game['id']}/change/")
        pages.append(f"players/player/{game['seats'][0]['player']['id']}/change/")
    places = {
        "Redis": traffic,
        "logs": "".join(program.output() for program in (*public.sites, public.worker)),
        "metrics": "".join(Host(url).request("GET", "/metrics").text for url in public.urls),
        **{page: admin.get(f"/admin/{page}").raise_for_status().text for page in pages},
    }
    for place, text in places.items():
        assert found_in(text, secrets | {"argon2$"}) == [], place


def test_the_admin_answers_no_guess_at_a_secret(admin):
    for column in COLUMNS.split(", "):
        assert admin.get(f"/admin/games/storedgame/?{column}__startswith=a").status_code == 400
    for query in ("password__startswith=a", "tokens__digest__startswith=a"):
        assert admin.get(f"/admin/players/player/?{query}").status_code == 400


def test_an_error_that_quotes_a_whole_row_is_reported_without_it(public):
    players, path = seated(public.urls[0])
    players[0].post(path + "fleet/", fleet=FLEETS[0])
    logged = len(log_of(public.sites[0]))
    with psycopg.connect(public.postgres.url, autocommit=True) as database:
        trap = f"CHECK (id <> '{path.split('/')[1]}' OR fleet_1 = '')"
        database.execute(f"ALTER TABLE games_game ADD CONSTRAINT trap {trap}")
        try:
            reply = players[1].request("POST", path + "fleet/", json={"fleet": FLEETS[1]})
            with players[1].socket(path) as socket:
                socket.send("fleet", fleet=FLEETS[1])
                frame = socket.next("error")
        finally:
            database.execute("ALTER TABLE games_game DROP CONSTRAINT trap")
    assert reply.json()["code"] == frame["code"] == "server_error"
    lines = log_of(public.sites[0])[logged:]
    reports = [line for line in lines if line.get("error") == "IntegrityError" and line["stack"]]
    assert len(reports) == 2
    secrets = secrets_of(public, [path]) | {*FLEETS[1].values(), players[1].token}
    assert found_in(f"{lines} {reply.text} {frame}", secrets) == []
