import pytest

from bots.replay import verify
from tests.support.client import Client, started
from tests.support.host import PASSWORD, Browser, log_of

PLAYERS, GAMES = "/admin/players/player/", "/admin/games/storedgame/"


def act(admin, page, action, *ids, **form):
    """The page that follows, with its messages."""
    form |= {"action": action, "_selected_action": ids}
    return admin.as_page(page, data=form, follow_redirects=True).raise_for_status().text


def rename(admin, player, name):
    page = f"{PLAYERS}{player['id']}/change/"
    return admin.as_page(page, data={"name": name}, follow_redirects=True).raise_for_status().text


def test_the_admin_is_for_staff_alone(public):
    browser = Browser(public.urls[0])
    browser.call("session/")
    browser.call("me/sign-up/", username="Deckhand", password=PASSWORD)
    assert "staff account" in browser.sign_in_to_admin("Deckhand").text
    for page in ("/admin/", PLAYERS, GAMES):
        assert browser.get(page).headers["Location"].startswith("/admin/login/")


def test_a_player_and_their_games_can_be_found(public, admin):
    player = Client.guest(public.urls[0], name="<b>Findable</b>")
    game = player.post("games/", opponent="easy")
    other = Client.guest(public.urls[0]).player
    for query in (" findABLE ", player.player["id"]):
        page = admin.get(PLAYERS, params={"q": query}).text
        assert "&lt;b&gt;Findable" in page
        assert other["id"] not in page
        assert game["id"] in admin.get(GAMES, params={"q": query}).text
    assert game["id"] not in admin.get(GAMES, params={"status": "finished"}).raise_for_status().text
    assert (
        other["id"]
        not in admin.get(PLAYERS, params={"is_active__exact": 0}).raise_for_status().text
    )


def test_games_are_filtered_by_rule_set_and_rating_and_need_no_fleet(public, admin):
    player = Client.guest(public.urls[0])
    classic = player.post("games/", opponent="easy")["id"]
    russian = player.post("games/", opponent="easy", ruleset="russian")["id"]
    player.post(f"games/{russian}/seal/", commitment="c3" * 32)

    def listed(**filters):
        page = admin.get(GAMES, params={"q": player.player["id"], **filters}).raise_for_status()
        return [game for game in (classic, russian) if game in page.text]

    assert listed(ruleset="russian") == [russian]
    assert (listed(rated__exact=0), listed(rated__exact=1)) == ([classic, russian], [])
    act(admin, GAMES, "cancel", russian)
    record = player.get(f"games/{russian}/")
    page = admin.get(f"{GAMES}{russian}/change/").raise_for_status().text
    assert record["seats"][0]["fleet"] is None
    assert "russian" in page
    assert record["seed"] not in page


def test_a_new_name_shows_in_a_live_game_on_another_process(public, admin):
    players, path, _ = started(public.urls[1])
    with players[1].socket(path) as socket:
        rename(admin, players[0].player, "Polite name")
        assert socket.state(lambda game: game["seats"][0]["player"]["name"] == "Polite name")


def test_the_hosts_rename_holds_until_the_host_unlocks_it(public, admin):
    player = Client.guest(public.urls[0])
    rename(admin, player.player, "Well mannered")
    assert player.request("PATCH", "me/", json={"name": "Ill mannered"}).status_code == 400
    rename(admin, player.player, "Well mannered")  # the same name, with the box unticked
    assert player.request("PATCH", "me/", json={"name": "Reformed"}).is_success


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("harbourMASTER", "belongs to an account"), ("a\u202eb", "U+202E"), ("", "is required")],
)
def test_a_bad_name_is_refused_with_the_reason(public, admin, name, complaint):
    player = Client.guest(public.urls[0])
    assert complaint in rename(admin, player.player, name)
    assert player.get("me/")["player"] == player.player


def test_a_ban_ends_games_and_sockets_on_every_process_until_it_is_lifted(public, admin):
    players, path, first = started(*public.urls)
    for seat in (first, 1 - first):
        players[seat].post(path + "shots/", square="J10")
    banned, opponent = players
    browser = Browser(public.urls[1])
    ids = [banned.player["id"], browser.call("session/")["player"]["id"]]
    with (
        banned.socket(path) as here,
        banned.at(public.urls[1]).socket(path) as there,
        browser.socket(path) as by_cookie,
        opponent.socket(path) as other,
    ):
        for socket in (here, there, by_cookie, other):
            socket.state()
        act(admin, PLAYERS, "ban", *ids, confirmed="yes", reason="Stalling")
        assert {each.next("error")["reason"] for each in (here, there, by_cookie)} == {"banned"}
        assert [socket.close_code() for socket in (here, there, by_cookie)] == [4401] * 3
        record = other.state(lambda game: game["ending"])
    assert (record["ending"], record["winner"]) == ("resigned", 1)
    assert banned.refusal("games/", opponent="easy") == (401, "unauthenticated")
    assert any(f"Banned player {ids[0]}" in line["message"] for line in log_of(public.sites[0]))
    act(admin, PLAYERS, "unban", *ids)
    assert banned.post("games/", opponent="easy")["you"] == 0


def test_hosts_cannot_ban_themselves(admin):
    me = admin.get("/api/v1/me/").json()["player"]
    assert "You cannot ban or erase yourself." in act(admin, PLAYERS, "ban", me["id"])


def test_a_cancelled_game_has_no_winner_and_verifies(public, admin):
    players, path, _ = started(public.urls[1])
    with players[0].socket(path) as socket:
        game_id = socket.state()["id"]
        act(admin, GAMES, "cancel", game_id)
        record = socket.state(lambda game: game["ending"])
    assert (record["ending"], record["winner"]) == ("cancelled", None)
    assert verify(record, any_key=True).ok
    assert "The game is over." in act(admin, GAMES, "cancel", game_id)


def test_nothing_can_be_added_deleted_or_rigged(public, admin):
    players, path, _ = started(public.urls[0])
    game, player = f"{GAMES}{path.split('/')[1]}/", f"{PLAYERS}{players[0].player['id']}/"
    for page in (f"{game}change/", f"{game}delete/", f"{player}delete/", f"{GAMES}add/"):
        assert admin.as_page(page, data={"winner": 0, "post": "yes"}).status_code == 403
