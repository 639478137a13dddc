"""Anyone can report, and nobody can flood the queue."""

from datetime import timedelta

import pytest
from django.core.cache import cache

from games import limits
from games.history.cleanup import old_invitations
from games.models import StoredGame
from games.now import now
from games.players import accounts
from games.players.cleanup import UNWANTED
from games.players.models import Player, Token
from games.rules.game import Rules
from rooms import commands
from rooms.moderation.models import Report
from tests.rooms.tournaments.league import League

pytestmark = pytest.mark.django_db
guest = Player.objects.create_guest


@pytest.fixture
def send(client):
    def post(by=None, address="127.0.0.1", **body):
        headers = {"Authorization": f"Bearer {Token.objects.issue(by)}"} if by else {}
        return client.post(
            "/api/v1/reports/", body, "application/json", headers=headers, REMOTE_ADDR=address
        )

    return post


def test_a_player_a_game_and_a_tournament_can_be_reported_by_call_or_by_form(send, client):
    league = League(2).start()
    game_id = league.running()[0][0].id
    targets = {"player": league.players[0], "game": game_id, "tournament": league.id}
    pages = {"player": "players", "game": "g", "tournament": "t"}
    for kind, target in targets.items():
        reply = send(**{kind: target}, reason="name")
        assert (reply.status_code, reply.json()[kind]) == (201, target)
        form = f"/report?{kind}={target}"
        assert f'href="{form}"' in client.get(f"/{pages[kind]}/{target}").text
        assert "Choose a reason." in client.post(form, {"reason": "ugly"}).text
        assert "Thank you." in client.post(form, {"reason": "other"}, follow=True).text
        assert Report.objects.filter(**{kind: target}).count() == 2
    for missing in ("", "?player=", "?game=%00", "?tournament=aaaaaaaaaaaa"):
        assert client.get(f"/report{missing}").status_code == 404


def test_a_bad_report_is_refused_with_its_cause(send):
    ann, nobody = guest(), "a" * 12
    for body, status, field in [
        ({"reason": "name"}, 400, None),
        ({"player": nobody, "game": nobody, "reason": "name"}, 400, None),
        ({"player": nobody}, 400, "reason"),
        ({"player": nobody, "reason": "ugly"}, 400, "reason"),
        ({"player": "Bob", "reason": "name"}, 400, "player"),
        ({"player": ann.id, "reason": "name"}, 400, "player"),
        ({"game": nobody, "reason": "name"}, 404, "game"),
    ]:
        reply = send(ann, **body)
        assert (reply.status_code, reply.json().get("field")) == (status, field), body
    assert not Report.objects.exists()


def test_a_crowd_makes_one_row_and_a_repeat_writes_nothing(send, django_assert_num_queries):
    target, crowd = guest(), [guest() for _ in range(limits.MAX_REPORTERS + 2)]
    for reporter in (*crowd[:2], *crowd):
        assert send(reporter, player=target.id, reason="engine").status_code == 201
    assert Report.objects.get().reporters.count() == limits.MAX_REPORTERS
    with django_assert_num_queries(3) as made:
        assert send(player=target.id, reason="engine").status_code == 201
    assert all(query["sql"].startswith("SELECT") for query in made)


def test_a_player_and_an_address_each_get_their_share(send, settings):
    settings.RATE_LIMITS = True
    cache.clear()
    ann, own, shared = guest(), limits.REPORTS_PER_PLAYER.most, limits.REPORTS_PER_ADDRESS.most

    def statuses(count, *who):
        return [send(*who, player=guest().id, reason="name").status_code for _ in range(count)]

    assert statuses(own + 1, ann) == [201] * own + [429]
    assert statuses(shared - own + 1) == [201] * (shared - own) + [429]
    assert statuses(1, None, "127.0.0.2") == [201]


def test_a_report_is_in_its_makers_data_and_does_not_last(send):
    ann, bob = guest(), guest()
    send(ann, player=bob.id, reason="stalling")
    made = {"player": bob.id, "game": None, "tournament": None, "reason": "stalling"}
    assert [accounts.personal_data(each)["reports"] for each in (ann, bob)] == [[made], []]
    accounts.delete_account(ann)
    assert not Report.objects.get().reporters.exists()
    for days, expired in [(89, False), (91, True)]:
        Report.objects.update(closed_at=now() - timedelta(days=days))
        assert UNWANTED["closed reports"]().exists() == expired


def test_the_clean_up_of_invitations_spares_one_that_is_reported(send):
    reported, other = (commands.create(guest().person, Rules(90, 60)).id for _ in range(2))
    send(game=reported, reason="name")
    for game_id in (reported, other):
        commands.cancel(game_id)
    StoredGame.objects.update(finished_at=now() - timedelta(days=8))
    assert [each.pk for each in old_invitations()] == [other]
