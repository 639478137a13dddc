from dataclasses import replace

import pytest

from bots.replay import verify
from games import limits
from games.players import accounts, signals
from games.players.models import LAST_USE_PRECISION, Player, Token
from games.players.templatetags.sign_ins import ended_sign_in
from tests.games.history.seeding import REGULAR
from tests.games.players.browser import Browser
from tests.support.client import Client, finish
from tests.support.people import PASSWORD, aborted, fresh_name, matched, member, profile, under_way


def test_a_guest_keeps_their_games_and_signs_in_elsewhere(urls):
    guest, name = Client.guest(urls[0]), fresh_name()
    game = aborted(guest)
    guest.post("me/sign-up/", username=name, password=PASSWORD)
    made = Client(urls[1]).post("tokens/", username=f" {name.upper()} ", password=PASSWORD)
    assert made["player"] == {"id": guest.player["id"], "name": name, "program": False}
    assert Client(urls[1], made["token"]).get(f"games/{game['id']}/")["you"] == 0
    assert guest.refusal("me/sign-up/", username=fresh_name(), password=PASSWORD)[0] == 403
    assert guest.refusal("tokens/", username=name, password="wrong") == (401, "unauthenticated")


@pytest.mark.parametrize("password", ["short", "password123", "8264019375", "marmaduke1", None, 5])
def test_a_weak_password_changes_nothing(site, password):
    guest = Client.guest(site.url)
    body = {"username": "Marmaduke", "password": password}
    assert guest.request("POST", "me/sign-up/", json=body).json()["field"] == "password"
    assert guest.get("me/")["player"] == guest.player


def test_revoking_a_token_closes_only_its_sockets(urls):
    player = Client.guest(urls[0])
    spare = Client(urls[1], player.post("tokens/", label="Spare")["token"])
    path = f"games/{player.post('games/', opponent='friend')['id']}/"
    token = player.get("tokens/")["results"][-1]
    assert token["label"] == "Spare"
    assert Client.guest(urls[0]).request("DELETE", f"tokens/{token['id']}/").status_code == 404
    with spare.socket(path) as doomed, player.at(urls[1]).socket(path) as kept:
        doomed.state()
        assert player.request("DELETE", f"tokens/{token['id']}/").status_code == 204
        assert doomed.close_code() == 4401
        kept.send("ping")
        assert kept.next("pong")
    assert spare.request("GET", "me/").status_code == 401


def test_changing_the_password_signs_out_the_other_browsers(site):
    player = member(site.url)
    here, there = Browser(site.url).sign_in(player), Browser(site.url).sign_in(player)
    new = {"new_password": "frigates at dusk"}
    assert here.submit("password", password="wrong", **new).status_code == 400
    with there.socket(f"games/{aborted(player)['id']}/") as socket:
        assert socket.state()["you"] == 0
        assert here.submit("password", password=PASSWORD, **new).status_code == 302
        error = socket.next("error")
        assert (error["code"], error["reason"]) == ("unauthenticated", "signed_out")
        assert "password was changed" in error["detail"]
        assert socket.close_code() == 4401
    assert "password was changed" in there.get("/account").text
    assert there.get("/api/v1/me/").json()["detail"] == error["detail"]
    assert (here.player(), there.player()) == (player.player, None)
    assert player.post("tokens/", username=player.player["name"], password=new["new_password"])


def test_signing_out_closes_that_browsers_sockets(site):
    player = member(site.url)
    browser = Browser(site.url).sign_in(player)
    with browser.socket(f"games/{aborted(player)['id']}/") as socket:
        socket.state()
        browser.submit("sign-out")
        assert socket.next("error")["reason"] == "signed_out"
        assert socket.close_code() == 4401
    assert browser.player() is None


@pytest.mark.parametrize(
    ("onward", "lands"),
    [("/learn", "/learn"), ("//example.org", "/account"), ("https://example.org", "/account")],
)
def test_signing_in_leads_on_only_within_the_site(site, onward, lands):
    fields = {"username": member(site.url).player["name"], "password": PASSWORD}
    reply = Browser(site.url).submit("sign-in", f"/account/sign-in?next={onward}", **fields)
    assert reply.headers["Location"] == lands


def test_deleting_removes_the_name_and_leaves_the_opponents_games(urls):
    leaver, stayer = member(urls[0]), Client.guest(urls[1])
    name, player_id = leaver.player["name"], leaver.player["id"]
    browser = Browser(urls[1]).sign_in(leaver)
    over, live = matched([leaver, stayer]), under_way([leaver, stayer])
    finish([leaver, stayer], over)
    assert leaver.refusal("me/delete/", password="wrong") == (400, "invalid")
    with leaver.at(urls[1]).socket(live) as by_token, browser.socket(live) as by_cookie:
        assert by_token.state()["you"] == by_cookie.state()["you"] == 0
        assert leaver.request("POST", "me/delete/", json={"password": PASSWORD}).status_code == 204
        assert by_token.next("error")["reason"] == by_cookie.next("error")["reason"] == "deleted"
        assert by_token.close_code() == by_cookie.close_code() == 4401
    assert (leaver.request("GET", "me/").status_code, browser.player()) == (401, None)
    assert (stayer.get(live)["ending"], stayer.get(live)["winner"]) == ("resigned", 1)
    for record in (stayer.get(over), stayer.get(live)):
        assert record["seats"][0]["player"] == {"id": player_id, "name": None, "program": False}
        assert verify(record, any_key=True).ok
    for each in (player_id, stayer.player["id"]):
        pages = [f"/players/{each}", f"/players/{each}/games", f"players/{each}/", "me/data/"]
        for path in (*pages, f"games/export/?player={each}&format=csv"):
            assert name not in stayer.request("GET", path).raise_for_status().text
    assert stayer.get(f"players/{player_id}/")["statistics"]["games"] == 0
    assert profile(stayer)["statistics"]["games"] == 2
    assert stayer.post("me/sign-up/", username=name, password=PASSWORD)


@pytest.mark.parametrize(("finished", "unfinished"), [(0, 0), (0, 1), (2, 0), (1, 2)])
def test_your_data_holds_every_game_and_no_secret_of_the_sites(site, finished, unfinished):
    player = Client.guest(site.url)
    games = [aborted(player) for _ in range(finished)]
    games += [player.post("games/", opponent="easy") for _ in range(unfinished)]
    data = player.get("me/data/")
    assert {game["id"] for game in data["games"]} == {game["id"] for game in games}
    assert not any(game["seed"] or game["seats"][1]["fleet"] for game in data["games"][:unfinished])
    assert (data["player"], data["tokens"]) == (profile(player), player.get("tokens/")["results"])


def test_your_data_runs_over_many_batches(archive):
    script = "from games.players.models import *\n"
    script += f"print(Token.objects.issue(Player.objects.get(pk={REGULAR!r})))"
    regular = Client(archive.url, archive.manage("shell", "--no-imports", "-c", script).strip())
    assert len(regular.get("me/data/")["games"]) == archive.games // 5


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["tokens/", "me/password/", "me/delete/", "me/recovery-code/"])
def test_guessing_a_password_is_limited(client, settings, monkeypatch, path):
    token = client.post("/api/v1/guests/", {}, "application/json").json()["token"]

    def post(path, **body):
        headers = {"Authorization": f"Bearer {token}"}
        return client.post(f"/api/v1/{path}", body, "application/json", headers=headers)

    name = post("me/sign-up/", username=fresh_name(), password=PASSWORD).json()["player"]["name"]
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        limits, "SIGN_INS_PER_ACCOUNT", limits.Limit("guesses", "Too many guesses.", 2, 300)
    )
    refused = [
        post(path, username=typed, password="wrong").status_code == 429
        for typed in (name, name.upper(), f" {name}")
    ]
    assert refused == [False, False, True]


@pytest.mark.django_db
def test_a_guesser_locks_out_only_themselves(client, settings, monkeypatch):
    def post(path, address, **body):
        return client.post(f"/api/v1/{path}", body, "application/json", REMOTE_ADDR=address)

    owner, code = accounts.sign_up(None, fresh_name(), PASSWORD, "")
    settings.RATE_LIMITS = True
    assert 2 * limits.GUESSES.most < limits.SIGN_INS_PER_ACCOUNT.most
    monkeypatch.setattr(limits, "GUESSES", replace(limits.GUESSES, most=1))
    guesses = [post("tokens/", "192.0.2.1", username=owner.name, password="no") for _ in range(40)]
    assert [each.status_code for each in guesses] == [401] + [429] * 39
    assert post("tokens/", "192.0.2.2", username=owner.name, password=PASSWORD).status_code == 201
    recovery = {"username": owner.name, "recovery_code": code, "new_password": "frigates at dusk"}
    assert post("recover/", "192.0.2.1", **recovery).status_code < 300


def test_a_proxys_password_does_not_hide_the_cookie(site):
    player, basic = member(site.url), {"Authorization": "Basic Y3JldzpzZWNyZXQ="}
    browser, path = Browser(site.url).sign_in(player), f"games/{aborted(player)['id']}/"
    browser.headers.update(basic)
    change = {"password": PASSWORD, "new_password": "frigates at dusk"}
    browser.headers["X-CSRFToken"] = browser.cookie("csrftoken")
    assert browser.post("/api/v1/me/password/", json=change).status_code == 204
    assert browser.player() == player.player
    with browser.socket(path, basic) as socket:
        assert socket.state()["you"] == 0
    assert Client(site.url).request("GET", path, basic).json()["you"] is None
    assert browser.get("/api/v1/me/", headers={"Authorization": "Bearer no"}).status_code == 401


def test_a_token_shows_its_prefix_and_last_use_without_a_write_each_time(
    db, django_assert_num_queries
):
    player = Player.objects.create_guest()
    secret = Token.objects.issue(player)
    made = player.tokens.get().as_json()
    assert (made["prefix"], made["last_used_at"]) == (secret[:9], None)
    long_ago = player.created_at - 2 * LAST_USE_PRECISION
    for last_use in (None, long_ago):
        player.tokens.update(prefix="", last_used_at=last_use)  # release 1.0 kept no prefix
        assert Token.objects.use(secret) == player
        assert player.tokens.get().prefix == secret[:9]
        assert player.tokens.get().last_used_at >= player.created_at
    with django_assert_num_queries(1):
        Token.objects.use(secret)


def test_a_banned_player_is_told_so_at_every_door(db, client):
    name = fresh_name()
    player, code = accounts.sign_up(None, name, PASSWORD, "home")
    token = Token.objects.issue(player)
    client.force_login(player)
    accounts.ban(player)

    def post(path, **body):
        return client.post(f"/api/v1/{path}", body, "application/json").json()

    page = client.get("/account")
    assert "has banned you" in page.text
    refusals = [
        client.get("/api/v1/me/").json(),
        client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).json(),
        post("tokens/", username=name, password=PASSWORD),
        post("recover/", username=name, recovery_code=code, new_password=PASSWORD),
        ended_sign_in(page.wsgi_request, {"seats": [{"player": {"id": player.id}}]}),
    ]
    assert {(each["code"], each["reason"]) for each in refusals} == {("unauthenticated", "banned")}
    assert ended_sign_in(page.wsgi_request, {"seats": [{"player": None}]}) is None
    assert "banned" not in str(post("tokens/", username=name, password="a guess"))


def test_a_program_is_labelled_for_good(db, client):
    def new_guest(**body):
        return client.post("/api/v1/guests/", body, "application/json").json()

    assert new_guest(program="yes")["field"] == "program"
    assert not Player.objects.get(pk=new_guest()["player"]["id"]).is_program
    program = Player.objects.get(pk=new_guest(program=True)["player"]["id"])
    accounts.sign_up(program, "Deep Blue Sea", PASSWORD, "home")
    program.refresh_from_db()
    assert accounts.personal_data(program)["program"] is True


def test_other_apps_add_to_a_players_data(db):
    def receiver(player_id, **kwargs):
        return {"medals": [player_id]}

    player = Player.objects.create_guest()
    signals.collecting_data.connect(receiver)  # weakly, so it goes with this test
    assert accounts.personal_data(player)["medals"] == [player.id]


def test_an_account_is_found_by_the_name_that_it_shows(db, client):
    def find(name):
        found = client.get("/api/v1/players/", {"name": name}).json()["results"]
        return [each["name"] for each in found]

    player = Player.objects.create_superuser("Νίκος")
    Player.objects.create_guest("Bosun")
    assert (find(" ΝΊΚΟΣ "), find("Bosun"), find("x" * 30)) == (["Νίκος"], [], [])
    accounts.rename_as_host(player, "Polite")
    assert (find("Νίκος"), find("POLITE"), find("P0lite")) == ([], ["Polite"], [])
    accounts.ban(player)
    assert find("Polite") == []
    for query in ("", "?name=", "?name=a%00"):
        assert client.get(f"/api/v1/players/{query}").json()["field"] == "name"
