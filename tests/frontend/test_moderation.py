"""The queue of reports, and what a host and a moderator can each do about one."""

import json
import re
from datetime import timedelta
from itertools import count

import pytest
from django.test import Client

from bots.replay import verify
from frontend.admin.site import site as admin_site
from games.history.models import Refund
from games.history.statistics import leaderboard, profile
from games.models import StoredGame
from games.now import now
from games.players import accounts
from games.players.models import Player
from games.players.sign_ins import account_closed
from games.reviews.models import Review
from games.rules.board import SQUARE_NAMES
from games.rules.game import MIN_RATED_SHOTS, Rules
from rooms import commands
from rooms.moderation import reports
from rooms.moderation.models import Report
from rooms.tournaments import commands as tournaments
from tests.games.history.test_analysis import RATINGS, run
from tests.support.client import FLEETS
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db
PLAYERS, REPORTS = "/admin/players/player/", "/admin/moderation/report/"


def account(name, **fields):
    player = Player.objects.create_guest()
    player.set_username(name), player.set_name(name), player.save()
    Player.objects.filter(pk=player.pk).update(**fields)
    return Player.objects.get(pk=player.pk)


def signed_in(player):
    browser = Client()
    browser.force_login(player)
    return browser


@pytest.fixture
def host():
    return signed_in(account("Hilda", is_staff=True))


@pytest.fixture
def moderator():
    return signed_in(account("Mo", is_moderator=True))


@pytest.fixture(autouse=True)
def two_seconds_a_move(monkeypatch):
    start, steps = now() - timedelta(hours=1), count()
    monkeypatch.setattr(commands, "now", lambda: start + timedelta(seconds=2 * next(steps)))


def act(browser, action, *players, page=PLAYERS, **form):
    form |= {"action": action, "_selected_action": [each.pk for each in players]}
    return browser.post(page, form, follow=True).text


def under_way(*players):
    people = [each.person for each in players]
    game = commands.create_paired(*people, Rules(None, None), public=True, rated=True)
    for player, fleet in zip(players, FLEETS, strict=True):
        game = commands.play("fleet", game.id, player.id, {"fleet": fleet}.copy).game
    for n in range(MIN_RATED_SHOTS):
        shot = {"square": SQUARE_NAMES[n // 2]}
        game = commands.play("shot", game.id, players[game.turn].id, shot.copy).game
    return game


def beats(winner, loser):
    return commands.play("resign", under_way(winner, loser).id, loser.id, dict).game


def reported(kind, target, reason):
    reports.report(kind, target.id, reason, None, "")
    return Report.objects.latest("pk")


def rating_of(player):
    return profile(player.id, None)["rating"]


def test_accuracy_and_think_times_stand_beside_a_report(moderator):
    cheat = account("Cheat")
    game = beats(cheat, account("Vic"))
    page = f"{REPORTS}{reported('player', cheat, 'engine').pk}/change/"
    assert "Player: Cheat" in moderator.get(REPORTS).text
    assert "<strong>2.0 s</strong> (2.0–2.0)" in moderator.get(page).text
    assert Review.objects.get(pk=game.id).status == "queued"
    Review.objects.claim().finish({"seats": [{"accuracy": 0.992}, {"accuracy": 0.61}]})
    for shown in (page, f"{PLAYERS}{cheat.id}/change/"):
        assert re.findall(r"[\d.]+%", moderator.get(shown).text) == ["99.2%", "61.0%"]
    assert Player.objects.get(pk=cheat.pk).is_active
    act(moderator, "close", Report.objects.get(), page=REPORTS)
    assert "Player: Cheat" not in moderator.get(REPORTS).text
    assert "Player: Cheat" in moderator.get(f"{REPORTS}?closed=yes").text


def test_one_action_bans_and_replaces_the_name_and_the_titles(moderator, client):
    rude = account("Rude word")
    cup = tournaments.create(rude.id, name="Rude cup", system="arena", ruleset="classic", minutes=9)
    report = reported("tournament", cup, "name")
    reported("player", rude, "other")
    assert 'value="An abusive name or title"' in act(moderator, "ban", rude, report=report.pk)
    assert "is required" in act(moderator, "ban", rude, confirmed=1)
    assert "/challenge?player=" in client.get(f"/players/{rude.id}").text
    act(moderator, "ban", rude, confirmed=1, reason="Manners", replace_names=1, report=report.pk)
    for path in (f"/players/{rude.id}", f"/t/{cup.id}"):
        assert "Rude" not in client.get(path).text
    assert "/challenge?player=" not in client.get(f"/players/{rude.id}").text
    assert "The reason given: “Manners”." in account_closed(Player.objects.get(pk=rude.pk)).detail
    assert not Report.objects.open().exists()


def test_a_refund_changes_no_record_and_can_be_checked(host, client, tmp_path, monkeypatch, capsys):
    def records():
        games = client.get("/api/v1/games/?rated=true").json()["results"]
        return [game | {"now": None} for game in games]

    cheat, vic, wes = account("Cheat"), account("Vic"), account("Wes")
    lost = [beats(cheat, vic).seats[1].rating for _ in range(2)]
    beats(wes, cheat), beats(wes, vic)
    before, signed = {each: rating_of(each) for each in (vic, wes)}, records()
    for refunded in (2, 0):
        page = act(host, "ban", cheat, confirmed=1, reason="Engine", refund=1)
        assert f"Games refunded: {refunded}." in page
    points = lost[0].before - lost[1].after
    assert points > 0
    assert (rating_of(vic), rating_of(wes)) == (before[vic] + points, before[wes])
    assert f"banned players: {points}." in client.get(f"/players/{vic.id}").text
    assert records() == signed
    assert all(verify(record, any_key=True).ok for record in signed)

    monkeypatch.setattr(commands, "now", lambda: now() + timedelta(seconds=1))
    beats(vic, wes)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rated.ndjson").write_text("\n".join(map(json.dumps, records())))
    (tmp_path / "refunds.json").write_text(client.get("/api/v1/refunds/").text)
    run(RATINGS)
    assert capsys.readouterr().out == "5 rated games check out\n"
    (tmp_path / "refunds.json").write_text('{"results": []}')
    with pytest.raises(AssertionError):
        run(RATINGS)

    assert len(accounts.personal_data(vic)["refunds"]) == 2
    accounts.delete_account(vic)
    assert not Refund.objects.exists()


def test_a_cheat_who_has_left_still_owes_a_refund(host):
    cheat, vic = account("Cheat"), account("Vic")
    beats(cheat, vic)
    accounts.delete_account(cheat)
    act(host, "ban", cheat, confirmed=1, reason="Engine", refund=1, replace_names=1)
    assert (rating_of(vic), Player.objects.get(pk=cheat.pk).name) == (1000, None)


def test_a_label_moves_an_account_to_the_programs_leaderboard(moderator, client):
    def leaders():
        return [[row["player"]["name"] for row in leaderboard(program=it)] for it in (False, True)]

    beats(cheat := account("Cheat"), account("Vic"))
    act(moderator, "label", cheat)
    assert leaders() == [["Vic"], ["Cheat"]]
    assert len(client.get("/api/v1/games/?between=people").json()["results"]) == 0
    act(moderator, "unlabel", cheat)
    assert leaders() == [["Cheat", "Vic"], []]
    assert len(client.get("/api/v1/games/?between=people").json()["results"]) == 1


def test_the_host_erases_a_banned_player_once_sure(host):
    accounts.ban(player := account("Gone"), "Manners")
    assert "cannot be undone" in act(host, "erase", player)
    assert Player.objects.get(pk=player.pk).name == "Gone"
    act(host, "erase", player, confirmed=1)
    player.refresh_from_db()
    assert (player.name, player.username, player.ban_reason) == (None, None, "")


def test_a_moderator_is_appointed_and_dismissed(host, client):
    mo, guest = account("Mo"), Player.objects.create_guest()
    mo.set_password(PASSWORD), mo.save()
    assert "A moderator needs an account." in act(host, "appoint", mo, guest)
    assert list(Player.objects.filter(is_moderator=True)) == [mo]
    client.post("/admin/login/", {"username": "Mo", "password": PASSWORD})
    assert client.get(REPORTS).status_code == 200
    act(host, "dismiss", mo)
    assert client.get(REPORTS).status_code == 302


def test_a_moderator_can_only_moderate(host, moderator):
    host.get("/admin/hosting/sitesettings/")
    lists = [f"/admin/{it._meta.app_label}/{it._meta.model_name}/" for it in admin_site._registry]
    opened = {path.split("/")[3] for path in lists if moderator.get(path).status_code != 403}
    assert opened == {"player", "report", "storedgame", "tournament"}
    settings = "/admin/hosting/sitesettings/1/change/"
    assert moderator.post(settings, {"name": "Mine"}).status_code == 403
    assert "Pause new games" not in moderator.get("/admin/").text

    ann, hilda = account("Ann"), Player.objects.get(name="Hilda")
    peer, before = account("Peer", is_moderator=True), list(Player.objects.order_by("pk").values())
    for action in ("erase", "appoint", "dismiss"):
        act(moderator, action, ann, peer, confirmed=1)
    for action in ("ban", "label"):
        assert "Only the host can" in act(moderator, action, hilda, peer, confirmed=1, reason="x")
    assert moderator.post(f"{PLAYERS}{hilda.id}/change/", {"name": "Silly"}).status_code == 403
    moderator.post(f"{PLAYERS}{ann.id}/change/", {"name": "Ann", "is_moderator": 1, "is_staff": 1})
    assert list(Player.objects.order_by("pk").values()) == before


def test_a_report_of_a_live_game_shows_no_secret(moderator):
    ann = account("Ann")
    game = under_way(ann, account("Bob"))
    report, row = reported("game", game, "engine"), StoredGame.objects.get()
    for path in (
        f"{REPORTS}{report.pk}/change/",
        f"{PLAYERS}{ann.id}/change/",
        f"/admin/games/storedgame/{game.id}/change/",
        f"/g/{game.id}",
    ):
        page = moderator.get(path)
        assert page.status_code == 200
        assert not [it for it in (row.seed, row.salt_0, "I10H", "A10H") if it in page.text], path
    assert moderator.get(f"{REPORTS}?game__fleet_0__startswith=A").status_code == 400
    assert not Review.objects.exists()
