"""The daily fleet through Django's client, on a clock that the test sets."""

import hashlib
import json
from datetime import UTC, date, datetime, timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client

from frontend.admin.site import site as admin_site
from games import limits
from games.now import now
from games.players import accounts
from games.players.cleanup import idle_guests
from games.players.models import Player
from games.rules.board import SQUARE_NAMES
from games.rules.fleet import fleet_json
from rooms.daily import commands, dates
from rooms.daily.models import Day, Run, RunReview
from rooms.daily.progress import recent_days, streak
from tests.support.client import hull_of
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db

TODAY = "2027-01-31"
SECRETS = ("fleet", "salt", "par", "scores")


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    def to(moment):
        monkeypatch.setattr(dates, "now", lambda: datetime.fromisoformat(f"{moment}Z"))

    to(f"{TODAY}T09:00")
    return to


class Visitor(Client):
    def __init__(self, **traits):
        super().__init__()
        self.player = Player.objects.create_guest(**traits)
        self.force_login(self.player)

    def read(self, day=TODAY):
        return self.get(f"/api/v1/daily/{day}/").json()

    def fire(self, square, day=TODAY, **more):
        body = {"square": square, **more}
        return self.post(f"/api/v1/daily/{day}/shots/", body, "application/json")

    def sink(self, day=TODAY, misses=0, **more):
        for square in water(day)[:misses] + ships(day):
            reply = self.fire(square, day, **more)
        return reply.json()


def ships(day=TODAY):
    return hull_of(fleet_json(commands.day_of(date.fromisoformat(day), "").fleet))


def water(day=TODAY):
    hull = ships(day)
    return [square for square in SQUARE_NAMES if square not in hull]


def test_a_run_from_the_hash_to_the_reveal():
    visitor = Visitor()
    before = Client().get(f"/api/v1/daily/{TODAY}/").json()
    assert before == visitor.read()
    assert (before["shots"], before["finished"], before["streak"]) == ([], False, 0)
    for square in [water()[0], water()[0], *ships()[:-1]]:
        day = visitor.fire(square).json()
        assert [day[secret] for secret in SECRETS] == [None] * 4
    day = visitor.fire(ships()[-1]).json()
    results = [shot["result"] for shot in day["shots"]]
    assert [results.count(each) for each in ("miss", "hit", "sunk")] == [1, 12, 5]
    line = f"fairwater/1 daily {TODAY} {','.join(day['fleet'].values())} {day['salt']}"
    assert hashlib.sha256(line.encode()).hexdigest() == before["commitment"]
    assert (day["finished"], day["scores"], day["streak"]) == (True, {"18": 1}, 1)
    assert visitor.fire(ships()[-1]).json() == visitor.read() == day
    assert visitor.fire(water()[1]).json()["code"] == "wrong_status"


def test_the_salt_has_no_say_in_the_bots_scores():
    days = [Day(date(2027, 1, 31), "A1H,J1V,C5H,E7V,I10H", digit * 64) for digit in "12"]
    pars = []
    for day in days:
        day.save()
        pars.append(commands.par_of(day))
    assert pars[0] == pars[1] == Day.objects.get().par
    assert list(pars[0]) == ["easy/1", "medium/1", "hard/1", "expert/1"]


def test_nothing_reaches_anyone_who_has_not_finished():
    finished, halfway = Visitor().sink(), Visitor()
    halfway.fire(ships()[0])
    seen = json.dumps([halfway.read(), accounts.personal_data(halfway.player)])
    seen += json.dumps(
        [Client().get(f"/api/v1/daily/{TODAY}/").json(), recent_days(halfway.player.id)]
    )
    seen += halfway.get(f"/daily/{TODAY}").text
    for secret in (finished["salt"], "expert/1", *finished["fleet"].values()):
        assert secret not in seen
    for ask in (halfway.get, halfway.post):
        assert ask(f"/api/v1/daily/{TODAY}/review/").status_code == 409
    assert Client().get(f"/api/v1/daily/{TODAY}/review/").status_code == 401
    assert not any(map(admin_site.is_registered, apps.get_app_config("daily").get_models()))


@pytest.mark.parametrize(
    ("moment", "day", "status"),
    [
        ("2027-01-31T09:59", "2027-02-01", 404),
        ("2027-01-31T10:00", "2027-02-01", 200),
        ("2027-01-31T09:00", "2020-01-01", 200),
        *(
            ("2027-01-31T09:00", day, 404)
            for day in ("2019-12-31", "2026-02-30", "20270131", "2027-W01-1", "today")
        ),
    ],
)
def test_which_dates_are_open(set_clock, moment, day, status):
    set_clock(moment)
    assert Client().get(f"/api/v1/daily/{day}/").status_code == status
    assert Client().get(f"/daily/{day}").status_code == status
    assert Visitor().fire("A1", day).status_code == status
    assert Day.objects.count() == (status == 200)


def test_a_bad_shot_stores_nothing():
    assert Visitor().fire("K1").json()["field"] == "square"
    assert Visitor().fire("A1", practice="yes").json()["field"] == "practice"
    assert Client().post(f"/api/v1/daily/{TODAY}/shots/").status_code == 401
    assert not Run.objects.exists()


def test_scores_count_people_who_finished_in_time(set_clock):
    banned, late = Visitor(), Visitor()
    banned.sink(misses=3)
    accounts.ban(banned.player)
    assert not Visitor(program=True).sink()["in_scores"]
    late.fire(ships()[0])
    set_clock("2027-02-01T11:59")
    assert Visitor().sink(misses=1)["in_scores"]
    set_clock("2027-02-01T12:00")
    day = late.sink()
    assert (day["scores"], day["in_scores"]) == ({"18": 1}, False)
    assert (day["streak"], day["practice"]) == (0, True)


def test_only_a_day_played_on_the_day_adds_to_a_streak(set_clock):
    visitor = Visitor()
    assert visitor.sink()["streak"] == 1
    assert visitor.sink("2027-01-30", practice=True)["streak"] == 1  # still today in Samoa
    assert visitor.sink("2027-01-29")["streak"] == 1
    set_clock("2027-02-01T23:58")
    assert visitor.fire(ships("2027-02-01")[0], "2027-02-01").json()["streak"] == 1
    set_clock("2027-02-02T00:03")
    assert visitor.sink("2027-02-01", practice=True)["streak"] == 2  # it was begun in time
    days = recent_days(visitor.player.id)
    assert days["2027-02-01"] == {"shots": 17, "finished": True, "streak": 2}
    assert days["2027-02-02"] == {"shots": 0, "finished": False, "streak": 2}
    assert days["2027-02-03"]["streak"] == 0


@pytest.mark.parametrize(
    ("days", "expected"),
    [([], 0), ([28, 29], 0), ([29, 30], 2), ([27, 29, 30, 31], 3), ([28, 29, 30, 32], 3)],
)
def test_a_streak_stands_until_a_day_is_missed(days, expected):
    played = [date(2026, 12, 31) + timedelta(day) for day in days]
    assert streak(played, date(2027, 1, 31)) == expected


def test_a_run_stays_with_its_player_until_they_are_deleted():
    visitor, idle = Visitor(), Visitor()
    Session.objects.update(expire_date=now() + timedelta(days=1))
    visitor.sink()
    assert Session.objects.filter(expire_date__gt=now() + timedelta(days=364)).count() == 1
    Player.objects.update(created_at=datetime(2020, 1, 1, tzinfo=UTC))
    assert list(idle_guests()) == [idle.player]

    account = {"username": "Ishmael", "password": PASSWORD}
    assert visitor.post("/api/v1/me/sign-up/", account, "application/json").status_code == 200
    assert visitor.read()["streak"] == 1
    assert visitor.post(f"/api/v1/daily/{TODAY}/review/").json()["status"] == "queued"
    [run] = accounts.personal_data(visitor.player)["daily"]
    assert (run["date"], run["shots"]) == (TODAY, visitor.read()["shots"])
    accounts.delete_account(visitor.player)
    assert not Run.objects.exists()
    assert not RunReview.objects.exists()


def test_one_address_gets_its_share_of_days_runs_and_reviews(settings, monkeypatch):
    visitor, other = Visitor(), Visitor()
    visitor.sink()
    other.sink()
    settings.RATE_LIMITS = True
    cache.clear()
    monkeypatch.setattr(limits, "DAILY_FLEETS", limits.Limit("daily", "Too many.", 2, 10**10))
    monkeypatch.setattr(limits, "REVIEWS", limits.Limit("reviews", "Too many.", 1, 10**10))
    assert [visitor.fire(square, "2024-05-01").status_code for square in ("A1", "A2")] == [200] * 2
    assert visitor.read("2024-05-02")["code"] == "rate_limited"
    assert other.fire("A1", "2024-05-01").status_code == 429
    assert visitor.read("2027-01-30")["commitment"]
    asked = [each.post(f"/api/v1/daily/{TODAY}/review/") for each in (visitor, visitor, other)]
    assert [each.status_code for each in asked] == [200, 200, 429]
