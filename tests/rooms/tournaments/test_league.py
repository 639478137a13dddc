"""A round robin at own pace: all its games at once, and one deadline."""

import json
from datetime import timedelta
from unittest.mock import patch

import pytest

from bots.replay import verify
from games import limits
from games.history.records import signed_view
from games.keys.models import SigningKey
from games.models import StoredGame
from games.proof.results_audit import audit_results
from games.rules.clock import deadline
from rooms import commands as games
from rooms.tournaments import commands, export
from rooms.tournaments.models import Tournament
from tests.games.rules.table import code_of
from tests.rooms.tournaments.league import League
from tests.support.client import FLEETS, hull_of

pytestmark = pytest.mark.django_db

WEEK, DAY = timedelta(weeks=1), timedelta(days=1)


class Week(League):
    def __init__(self, size, **terms):
        terms = {"placement_seconds": None, "turn_seconds": int(WEEK.total_seconds())} | terms
        super().__init__(size, pace="own", **terms)

    @property
    def ends_at(self):
        return Tournament.objects.load(self.id).ends_at

    def between(self, *sides):
        return next(game for game, found in self.running() if found == list(sides))

    def place(self, game, *seats):
        for seat in seats:
            fleet = {"fleet": FLEETS[seat]}
            game = games.play("fleet", game.id, game.seats[seat].player.id, fleet.copy).game
        return game

    def sink(self, game, seat):
        for square in hull_of(FLEETS[1 - seat]):
            games.play("shot", game.id, game.seats[seat].player.id, {"square": square}.copy)

    def reach(self, moment):
        with at(moment):
            for game, _ in self.running():
                games.run_out(game.id, moment)
        return self.wait(0)

    def audit(self):
        results = json.loads(json.dumps(export.signed_results(Tournament.objects.load(self.id))))
        keys = [str(key) for key in SigningKey.objects.all()]
        played = StoredGame.objects.filter(tournament=self.id).as_games()
        return audit_results(results, [verify(signed_view(it, None), keys) for it in played], keys)


def at(moment):
    return patch("rooms.commands.now", return_value=moment)


def test_all_the_games_start_at_once_and_keep_the_leagues_deadline():
    league = Week(6, games_per_pair=2).start()
    assert (league.view["games_running"], league.view["games_to_start"]) == (30, 0)
    assert league.ends_at == Tournament.objects.get().started_at + WEEK
    assert {deadline(game) for game, _ in league.running()} == {league.ends_at}
    with at(league.ends_at - 2 * DAY):
        battle = league.place(league.between(0, 1), 0, 1)
    assert (battle.status, deadline(battle)) == ("playing", league.ends_at)


@pytest.mark.parametrize(("length", "grace"), [(WEEK, DAY), (DAY, DAY / 2)])
def test_a_fleet_placed_at_the_last_minute_leaves_the_other_time_to_fire(length, grace):
    league = Week(2, turn_seconds=int(length.total_seconds())).start()
    game, last_minute = league.place(league.between(0, 1), 0), league.ends_at - DAY / 1440
    with at(last_minute):
        assert deadline(league.place(game, 1)) == last_minute + grace
        league.sink(game, 1)
    assert league.reach(league.ends_at).view["status"] == "running"
    assert league.view["late_battle_seconds"] == grace.total_seconds()
    assert league.reach(last_minute + grace).table == [(1, 1, 0), (0, 0, 1)]


def test_at_the_deadline_a_game_is_lost_by_whoever_it_waits_for():
    league = Week(4).start()
    league.sink(league.place(league.between(0, 1), 0, 1), 0)
    league.place(league.between(0, 2), 0)
    league.place(league.between(1, 2), 0, 1)
    league.place(league.between(1, 3), 0)
    league.sink(league.place(league.between(0, 3), 0, 1), 0)
    assert league.reach(league.ends_at).view["status"] == "finished"
    assert league.table == [(0, 3, 0), (1, 1, 2), (2, 0, 3), (3, 0, 3)]
    assert {row["state"] for row in league.view["standings"]} == {"active"}
    assert (report := league.audit()).status == "holds", report


def test_leaving_and_removal_end_all_of_an_entrants_games_for_good():
    league = Week(4).start()
    commands.leave(league.id, league.players[2])
    commands.remove(league.id, league.organiser, league.players[3], None)
    assert [sides for _, sides in league.running()] == [[0, 1]]
    assert code_of(commands.join, league.id, league.players[2]) == "wrong_status"
    league.play_out()
    assert league.table == [(0, 1, 0), (1, 0, 1), (2, 0, 0)]
    assert (league.row(2)["no_rank"], league.view["removed"]) == ("left_early", league.players[3:])


def test_an_organiser_who_cannot_be_caught_keeps_first_place_after_a_stop():
    league = Week(3, organiser_plays=True).start()
    for rival in (1, 2):
        league.lose(league.between(0, rival), 1)
    commands.stop(league.id, league.organiser)
    assert (league.view["status"], league.running()) == ("finished", [])
    assert league.row(0)["rank"] == 1
    assert (report := league.audit()).status == "holds", report


def test_a_game_that_is_called_off_after_a_restore_is_played_again_by_the_deadline():
    league = Week(2).start()
    StoredGame.objects.mark_restored()
    first = league.between(0, 1)
    games.play("call_off", first.id, league.players[0], dict)
    again = league.wait(0).between(0, 1)
    assert (again.id != first.id, deadline(again)) == (True, league.ends_at)


def test_a_league_has_no_house_bots_and_fewer_entrants_the_more_games_a_pair():
    league = Week(8, games_per_pair=4)
    assert code_of(commands.add_bot, league.id, league.organiser, "hard") == "invalid"
    assert code_of(commands.join, league.id, league.newcomer()) == "game_full"


def test_leagues_have_a_limit_of_their_own_and_leave_room_for_other_games(settings):
    settings.RATE_LIMITS = True
    player = Week(3).start().players[0]
    with patch.object(limits, "MAX_OPEN_GAMES_PER_PLAYER", 1):
        games.require_room_for_a_game(player)
    for _ in range(limits.MAX_OPEN_LEAGUES_PER_PLAYER - 1):
        commands.join(Week(0).id, player)
    assert code_of(commands.join, Week(0).id, player) == "rate_limited"
    commands.join(League(0).id, player)
