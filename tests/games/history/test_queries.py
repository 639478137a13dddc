"""Query strings as people type them, and the filters against a plain reading of the records."""

import json
from datetime import UTC, datetime
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots import roster
from games.history.cursors import Cursor, parse_cursor
from games.history.times import parse_time
from games.levels import LEVELS
from games.rules.refusal import Refusal
from tests.compat.playing import placing, play_on
from tests.games.history.playing import invited, long_enough, russian_win
from tests.support.client import Client, finish
from tests.support.people import aborted, matched, member, under_way


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-04",
        "2026/3/4",
        "2026-03-04t00:00z",
        "2026-03-04 00:00:00.000 UTC",
        "2026-03-04T01:00:00+01:00",
        "2026-03-04T01:00:00 01:00",
        "2026-03-04 05:30 0530",
        "2026-03-04 01:00:00  01",
        "2026-03-03T19:00:00-05:00",
    ],
)
def test_one_moment_in_many_hands(text):
    assert parse_time(text, "since") == datetime(2026, 3, 4, tzinfo=UTC)


@given(st.datetimes(datetime(1970, 1, 1), timezones=st.just(UTC)), st.data())  # noqa: DTZ001
def test_a_cursor_is_read_whole_or_not_at_all(moment, data):
    cursor = Cursor(moment.replace(year=min(moment.year, 4000), day=1), "k3jx9qp2m7za")
    text = str(cursor)
    assert parse_cursor(text, "cursor") == cursor
    cut = data.draw(st.integers(0, len(text) - 1))
    with pytest.raises(Refusal):
        parse_cursor(text[:cut] + text[cut + 1 :], "cursor")


@pytest.mark.parametrize("path", ["games/", "games/export/"])
@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ("since=1766620800", "since", "bare number"),
        ("since=20260304", "since", "2026-03-04"),
        ("until=03/04/2026", "until", "either way round"),
        ("since=2026-03-04T10:00", "since", "no offset"),
        ("since=2026-02-30", "since", "calendar"),
        ("since=0001-01-01T00:00%2B05:00", "since", "calendar"),
        ("since=yesterday", "since", "ISO 8601"),
        ("playr=k3jx9qp2m7za", "playr", "Did you mean player?"),
        ("player=", "player", "id"),
        ("player=%00", "player", "id"),
        ("winner=0", "winner", "not a name or a seat"),
        ("bot=hard/1", "bot", "easy, medium"),
        ("bot=hard&BOT=easy", "bot", "two values"),
        ("ending=won", "ending", "sunk, resigned"),
        ("ruleset=salvo", "ruleset", "classic, streak, russian, any"),
        ("rated=maybe", "rated", "true or false"),
        ("versus=Ada", "versus", "not a name"),
        ("limit=101", "limit", "1 to 100"),
        ("limit=0", "limit", "1 to 100"),
        ("cursor=abc", "cursor", "broken"),
        ("status=playing", "status", "finished"),
    ],
)
def test_what_is_unclear_is_refused(site, path, query, field, words):
    response = Client(site.url).request("GET", f"{path}?{query}")
    assert response.status_code == 400
    assert (response.json()["code"], response.json()["field"]) == ("invalid", field)
    assert words in response.json()["detail"]


def test_the_levels_are_the_rosters():
    assert tuple(roster.LEVELS) == LEVELS


def ids(page):
    return [game["id"] for game in page["results"]]


def test_every_combination_of_filters(urls):
    ann, bob, cat = member(urls[0]), member(urls[0]), Client.guest(urls[0])
    records = [
        finish([ann, bob], matched([ann, bob])),
        ann.post(under_way([bob, ann]) + "resign/"),
        cat.post(under_way([ann, cat], "friend") + "resign/"),
        aborted(ann, "hard"),
        bob.post(invited([bob, cat]) + "resign/"),
        ann.post(long_enough([bob, ann]) + "resign/"),
        russian_win([bob, ann]),
        ann.post(invited([ann, bob], ruleset="streak") + "resign/"),
    ]
    matched([ann, bob])  # unfinished, so never listed

    def facts(game):
        seated = [seat["player"] and seat["player"]["id"] for seat in game["seats"]]
        yield from product(("player", "versus"), seated)
        if (winner := game["winner"]) is not None:
            yield from {"winner": seated[winner], "loser": seated[1 - winner]}.items()
        yield "bot", (game["seats"][1]["bot"] or "").partition("/")[0]
        yield "ending", game["ending"]
        yield from product(["ruleset"], ["any", game["rules"]["ruleset"]])
        yield "rated", game["rated"]

    def combinations(**choices):
        for values in product(*([None, *each] for each in choices.values())):
            yield {name: it for name, it in zip(choices, values, strict=True) if it is not None}

    two, since = [ann.player["id"], bob.player["id"]], records[0]["finished_at"]
    for asked in (
        *combinations(player=two, winner=two, bot=["hard"], ending=["resigned", "aborted"]),
        *combinations(player=two, versus=[two[1], cat.player["id"]], winner=two, loser=two),
        *combinations(
            player=two[:1], loser=two[:1], ruleset=["any", "russian", "streak"], rated=[True, False]
        ),
    ):
        found = ids(
            Client(urls[1]).request("GET", "games/", params=asked | {"since": since}).json()
        )
        wanted = asked.items()
        expected = [game["id"] for game in records[::-1] if wanted <= set(facts(game))]
        if asked.get("player", 0) == asked.get("versus"):
            expected = []
        assert [each for each in found if each in ids({"results": records})] == expected, asked


def test_a_tournaments_games_are_listed_under_any_rules(site):
    ann, bob, anyone = Client.guest(site.url), Client.guest(site.url), Client(site.url)
    made = ann.post("tournaments/", name="League", system="round_robin", ruleset="russian")["id"]
    for player in (ann, bob):
        player.post(f"tournaments/{made}/join/")
    ann.post(f"tournaments/{made}/start/")
    query = f"?tournament={made}"
    [game_id] = ids(anyone.until(f"games/{query}&status=open", ids))
    ann.post(f"games/{game_id}/resign/")
    aborted(ann)
    assert ids(anyone.get(f"games/{query}&player={ann.player['id']}")) == [game_id]
    assert ids(anyone.get(f"games/{query}&ruleset=classic")) == []
    assert (
        f",russian,false,{made}," in anyone.request("GET", f"games/export/{query}&format=csv").text
    )


def test_since_is_inclusive_and_until_is_not(site):
    player = Client.guest(site.url)
    first, second = aborted(player), aborted(player)
    query = f"/API/V1/Games?Player={player.player['id'].upper()}&ENDING=%20Aborted"
    moment = second["finished_at"].replace("Z", "+00:00")
    assert ids(player.get(f"{query}&since={moment}")) == [second["id"]]
    assert ids(player.get(f"{query}&until={moment}")) == [first["id"]]


def pages(client, path):
    while path:
        page = client.get(path.removeprefix(client.url))
        yield page
        path = page["next"]


def test_paging_neither_repeats_nor_skips_while_games_finish(urls):
    player = Client.guest(urls[0])
    expected = [aborted(player)["id"] for _ in range(6)][::-1]
    seen = []
    for page in pages(player.at(urls[1]), f"games/?player={player.player['id']}&limit=2"):
        assert len(page["results"]) == 2
        seen += ids(page)
        aborted(player)
    assert seen == expected


def test_paging_through_games_that_finished_in_the_same_millisecond(archive):
    anyone, query = Client(archive.url), "?ending=cancelled"
    seen = [each for page in pages(anyone, f"games/{query}&limit=7") for each in ids(page)]
    exported = anyone.request("GET", f"games/export/{query}").text.splitlines()
    assert seen == [json.loads(line)["id"] for line in exported]
    assert len(set(seen)) == 60


def test_a_liar_is_a_loser_even_if_nobody_won(site):
    liar, other = players = [Client.guest(site.url), Client.guest(site.url)]
    path = invited(players)
    for seat, player in enumerate(players):
        call, body = placing(player.get(path), seat, sealed=True)
        player.post(path + call, **body)
    game = play_on(players, path, lambda game: game["turn"] == 0 and game["awaiting"])
    liar.post(path + "answer/", n=game["awaiting"]["n"], result="miss")
    liar.post(path + "fleet/", **placing(game, 0)[1])
    assert other.post(path + "resign/")["winner"] is None
    a, b = liar.player["id"], other.player["id"]
    for query in (f"loser={a}", f"loser={a}&player={b}", f"loser={a}&ending=cheated"):
        assert ids(other.get(f"games/?{query}")) == [game["id"]]
    for query in (f"winner={b}", f"winner={b}&loser={a}", f"winner={b}&player={a}"):
        assert ids(other.get(f"games/?{query}")) == []


def test_open_games_are_public_or_your_own_and_keep_their_secrets(site):
    ann, bob = Client.guest(site.url), Client.guest(site.url)
    public, friendly = (matched([ann, bob], kind).split("/")[1] for kind in ("anyone", "friend"))
    query = f"games/?status=open&player={ann.player['id']}&limit=1"
    assert [ids(page) for page in pages(bob, query)] == [[friendly], [public]]
    [page] = pages(Client(site.url), query)
    assert ids(page) == [public]
    assert [(seat["fleet"], seat["salt"]) for seat in page["results"][0]["seats"]] == [
        (None, None)
    ] * 2
    russian = invited([ann, Client.guest(site.url)], ruleset="russian").split("/")[1]
    assert ids(ann.get(query + "&ruleset=classic")) == [friendly]
    assert ids(ann.get(query)) == ids(ann.get(query + "&ruleset=any")) == [russian]
    assert ids(ann.get(f"{query}&ruleset=any&rated=false&versus={bob.player['id']}")) == [friendly]
    assert ann.get(query + "&rated=true")["results"] == []
    assert ann.request("GET", f"{query}&loser={bob.player['id']}").json()["field"] == "loser"
    assert ann.get(query + "&bot=easy")["results"] == []
    assert ann.request("GET", query + "&ending=sunk").json()["field"] == "ending"


def test_finished_games_carry_validators_for_any_origin(site):
    player, anyone = Client.guest(site.url), Client(site.url)
    for number, path in enumerate(
        [f"games/{aborted(player)['id']}/", f"games/?player={player.player['id']}"]
    ):
        first = anyone.request("GET", path, {"Origin": "https://example.org"})
        assert first.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in first.headers
        holding = {"If-None-Match": first.headers["ETag"]}
        assert anyone.request("GET", path, holding).status_code == 304
        player.request("PATCH", "me/", json={"name": f"Renamed {number}"})
        assert anyone.request("GET", path, holding).status_code == 200
