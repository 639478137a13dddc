"""Whole tournaments, played through the commands with no server and no waiting."""

from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest

from games.models import StoredGame
from games.now import now
from games.players import accounts
from games.players.models import Player
from games.rules.refusal import Refusal
from rooms import commands as games
from rooms.tournaments import commands
from rooms.tournaments.models import Pairing, StoredResult, Tournament
from tests.rooms.tournaments.league import League
from tests.support.client import FLEETS

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("size", "each", "program"), [(2, 3, 0), (5, 2, 0), (6, 1, 0), (7, 3, 1)])
def test_every_pair_plays_its_games_and_nobody_has_too_many_at_once(size, each, program):
    league, chance = League(size, program, games_per_pair=each).start(), Random(size)
    met, most = Counter(), 0
    while running := league.running():
        most = max(most, *Counter(side for _, sides in running for side in sides).values())
        game, sides = chance.choice(running)
        assert (game.tournament, game.rated, game.public) == (league.id, False, False)
        met[tuple(sorted(sides))] += 1
        league.lose(game, sides.index(max(sides)))
        league.wait(5).wait(0)
    assert met == dict.fromkeys(combinations(range(size), 2), each)
    assert (most, league.view["status"]) == (4 if program else 1, "finished")
    assert league.table == [(n, (size - 1 - n) * each, n * each) for n in range(size)]
    assert league.view["standings"][0]["wins_against"] == [0] + [each] * (size - 1)
    assert Tournament.objects.get().due_at is None


def test_a_person_has_a_moment_between_games():
    league = League(2, games_per_pair=2).start()
    league.lose(league.running()[0][0], 0)
    assert not league.wait(0).running()
    assert now() < Tournament.objects.get().due_at <= now() + timedelta(seconds=5)
    assert league.wait(5).running()


def test_ties_go_by_the_games_between_those_who_are_level():
    league = League(4).start()
    league.play_out(
        lambda sides: 0 if set(sides) == {0, 1} else 1 if set(sides) == {1, 3} else max(sides)
    )
    assert league.table == [(1, 2, 1), (0, 2, 1), (2, 1, 2), (3, 1, 2)]
    assert [row["rank"] for row in league.view["standings"]] == [1, 2, 3, 4]
    circle = League(3).start()
    circle.play_out(lambda sides: 0 if set(sides) == {0, 2} else max(sides))
    assert [row["rank"] for row in circle.view["standings"]] == [1, 1, 1]


@pytest.mark.parametrize("returns", [False, True])
def test_someone_who_misses_two_games_sits_out_and_the_round_robin_still_ends(returns):
    league = League(3, games_per_pair=3).start()
    while league.view["standings"][-1]["state"] == "active":
        for game, sides in league.running():
            league.miss(game, sides.index(2)) if 2 in sides else league.lose(game, sides.index(1))
        league.wait(5)
    assert league.table[-1] == (2, 0, 2)
    if returns:
        commands.join(league.id, league.players[2])
    league.play_out()
    assert league.table == [(0, 6, 0), (1, 3, 3), (2, 0, 6)]
    assert StoredGame.objects.count() == (9 if returns else 5)


@pytest.mark.parametrize("how", ["left", "removed", "banned", "deleted"])
def test_a_leaver_loses_their_game_and_holds_nobody_up(how):
    league = League(4).start()
    leaver = league.players[0]
    [game] = [game for game, sides in league.running() if 0 in sides]
    if how == "left":
        commands.leave(league.id, leaver)
    elif how == "removed":
        commands.remove(league.id, league.organiser, leaver, None)
        with pytest.raises(Refusal, match="removed"):
            commands.join(league.id, leaver)
    else:
        (accounts.ban if how == "banned" else accounts.delete_account)(
            Player.objects.get(pk=leaver)
        )
    assert StoredGame.objects.load(game.id).end_reason == how
    assert all(0 not in sides for _, sides in league.running())
    league.play_out()
    assert league.table == [(1, 2, 0), (2, 1, 1), (3, 0, 2), (0, 0, 0)][: 4 - (how == "removed")]


def test_house_bots_play_entrants_only_and_have_no_rank():
    league = League(2)
    for level in ("easy", "hard", "hard"):
        commands.add_bot(league.id, league.organiser, level)
    league.start().play_out()
    assert league.table == [(0, 1, 2), (1, 0, 3), ("easy/1", 2, 0), ("hard/1", 2, 0)]
    assert [row["rank"] for row in league.view["standings"]] == [1, 2, None, None]


def test_stopping_cancels_the_games_and_keeps_the_standings():
    league = League(4).start()
    league.lose(league.running()[0][0], 1)
    commands.stop(league.id, league.organiser)
    assert (league.view["status"], league.running()) == ("finished", [])
    assert sorted(row[1:] for row in league.table) == [(0, 0), (0, 0), (0, 1), (1, 0)]
    assert not Pairing.objects.exists()
    assert league.view["stopped_at"]
    assert StoredGame.objects.get(ending="cancelled").end_reason == "stopped"


def test_an_arena_pairs_by_score_without_instant_repeats_and_takes_latecomers():
    league = League(4, system="arena").start()
    first = [sorted(sides) for _, sides in league.running()]
    for game, sides in league.running():
        league.lose(game, sides.index(max(sides)))
    second = [sorted(sides) for _, sides in league.wait(5).running()]
    assert sorted(second) == sorted(map(sorted, zip(*first, strict=True)))
    game, sides = league.running()[0]
    league.lose(game, 0)
    assert len(league.wait(5).running()) == 1
    league.players.append(league.newcomer())
    commands.join(league.id, league.players[-1])
    assert 4 in league.running()[-1][1]
    Tournament.objects.update(ends_at=now())
    assert league.wait(60).view["status"] == "running"
    for game, _ in league.running():
        league.lose(game, 0)
    assert league.wait(5).view["status"] == "finished"
    assert sum(wins for _, wins, _ in league.table) == 5


def test_an_arena_settles_for_a_repeat_or_a_house_bot_after_a_wait():
    league = League(5, system="arena")
    commands.add_bot(league.id, league.organiser, "easy")
    game, sides = league.start().running()[0]
    assert len(league.running()) == 2
    assert league.wait(15).running()[-1][1][1] == "easy/1"
    league.lose(game, 0)
    assert len(league.wait(5).running()) == 2
    assert sorted(league.wait(15).running()[-1][1]) == sorted(sides)


def test_who_may_enter_and_when(settings):
    league = League(1)
    with pytest.raises(Refusal, match="two entrants"):
        league.start()
    for _ in range(31):
        commands.join(league.id, league.newcomer())
    with pytest.raises(Refusal, match="full"):
        commands.join(league.id, league.newcomer())
    commands.leave(league.id, league.players[0])
    commands.start(league.id, league.organiser)
    with pytest.raises(Refusal, match="has started"):
        commands.join(league.id, league.players[0])
    settings.RATE_LIMITS = True
    terms = {"name": "More", "system": "arena", "ruleset": "classic"}
    for _ in range(9):
        commands.create(league.organiser, **terms)
    with pytest.raises(Refusal, match="too many"):
        commands.create(league.organiser, **terms)


def test_one_that_is_never_started_ends_by_itself():
    league = League(2)
    assert league.wait(0).view["status"] == "waiting"
    Tournament.objects.update(due_at=now())
    assert league.wait(0).view["status"] == "finished"


def test_a_page_that_places_ships_for_somebody_who_is_away_does_not_keep_them_in():
    league = League(2, games_per_pair=3).start()
    for _ in range(2):
        [(game, _)] = league.running()
        for player in league.players:
            game = games.play("fleet", game.id, player, lambda: {"fleet": FLEETS[0]}).game
        if game.turn == 0:
            games.play("shot", game.id, league.players[0], lambda: {"square": "A1"})
        with patch.object(games, "now", lambda: now() + timedelta(seconds=61)):
            games.run_out(game.id, games.now())
        league.wait(5)
    assert [row["state"] for row in league.view["standings"]] == ["active", "away"]


def test_a_program_that_gives_up_at_once_waits_before_its_next_arena_game():
    league = League(2, program=True, system="arena").start()
    league.lose(league.running()[0][0], 0)
    assert not league.wait(0).running()


def test_leaving_makes_room_for_another_tournament(settings):
    league = League(3).start()
    settings.RATE_LIMITS = True
    terms = {"name": "More", "system": "arena", "ruleset": "classic"}
    for _ in range(9):
        commands.create(league.players[0], **terms)
    commands.leave(league.id, league.players[0])
    commands.create(league.players[0], **terms)
    with pytest.raises(Refusal, match="too many"):
        commands.join(league.id, league.players[0])


@pytest.mark.parametrize("act", ["stop", "remove", "leave"])
def test_nothing_cancels_a_decided_game(act):
    league = League(2, organiser_plays=True).start()
    [(game, sides)] = league.running()
    league.decide(game, sides.index(0))
    if act == "stop":
        commands.stop(league.id, league.organiser)
    elif act == "remove":
        commands.remove(league.id, league.organiser, league.players[1], None)
    else:
        commands.leave(league.id, league.players[1])
    assert league.wait(0).view["status"] == "running"
    assert league.reveal(game, sides.index(1)).winner == sides.index(1)
    assert league.wait(0).view["status"] == "finished"
    assert sorted(league.table) == [(0, 0, 1), (1, 1, 0)]
    assert league.row(0)["rank"] == (None if act == "remove" else 2)


def test_one_that_is_stopped_starts_nothing_while_its_last_game_finishes():
    league = League(4, system="arena").start()
    game, _ = league.running()[0]
    league.decide(game, 0)
    commands.stop(league.id, league.organiser)
    assert len(league.wait(60).running()) == 1
    with pytest.raises(Refusal, match="over"):
        commands.join(league.id, league.newcomer())


@pytest.mark.parametrize("seed", range(6))
def test_no_act_of_an_organiser_raises_their_own_place(seed):
    def final_rank(act_after):
        chance, league = Random(seed), League(4, organiser_plays=True).start()
        losers = {pair: chance.choice(pair) for pair in combinations(range(4), 2)}
        for number in range(6):
            if number == act_after and seed % 2:
                commands.stop(league.id, league.organiser)
            elif number == act_after:
                commands.remove(league.id, league.organiser, league.players[3], None)
            for game, sides in league.running()[:1]:
                league.lose(game, sides.index(losers[tuple(sorted(sides))]))
            league.wait(5)
        assert league.view["status"] == "finished"
        return league.row(0)["rank"]

    fair = final_rank(None)
    assert (final_rank(seed) or fair) >= fair


@pytest.mark.parametrize("act", ["add", "remove", "repeat"])
def test_changing_an_arenas_house_bots_costs_an_organiser_who_leads_their_rank(act):
    league = League(2, system="arena", organiser_plays=True)
    commands.add_bot(league.id, league.organiser, "easy")
    [(game, sides)] = league.start().running()
    league.lose(game, sides.index(1))
    if act == "remove":
        commands.remove(league.id, league.organiser, None, "easy")
    else:
        commands.add_bot(league.id, league.organiser, "hard" if act == "add" else "easy")
    assert league.row(0)["no_rank"] == (None if act == "repeat" else "organiser")


def test_one_no_show_does_not_beat_another():
    league = League(2).start()
    [(game, _)] = league.running()
    while game.status != "finished":
        StoredGame.objects.filter(pk=game.id).update(due_at=now())
        game = games.run_out(game.id, now()).game
    assert league.wait(0).table == [(0, 0, 1), (1, 0, 1)]


@pytest.mark.parametrize("system", ["round_robin", "arena"])
def test_a_game_called_off_after_a_restore_is_played_again(system):
    league = League(2, system=system).start()
    [(game, _)] = league.running()
    StoredGame.objects.update(restored=True)
    Tournament.objects.filter(system="arena").update(ends_at=now())
    games.play("call_off", game.id, league.players[0], dict)
    league.wait(5).play_out()
    assert league.table == [(0, 1, 0), (1, 0, 1)]


@pytest.mark.parametrize("listed", [False, True])
def test_its_games_are_listed_only_if_it_is(listed):
    league = League(2, listed=listed)
    commands.add_bot(league.id, league.organiser, "easy")
    league.start().play_out()
    assert list(StoredGame.objects.values_list("listed", flat=True)) == [listed] * 3


def test_someone_removed_before_the_start_can_tell():
    league = League(3, organiser_plays=True)
    commands.remove(league.id, league.organiser, league.players[2], None)
    league.start().play_out()
    assert (league.view["removed"], league.view["intervened_at"]) == ([league.players[2]], None)
    assert league.table == [(0, 1, 0), (1, 0, 1)]


def test_a_result_is_read_once_however_often_the_standings_are(django_capture_on_commit_callbacks):
    league = League(2, program=True, system="arena").start()
    for played in (1, 2, 3):
        game, sides = league.running()[0]
        league.lose(game, sides.index(1))
        with django_capture_on_commit_callbacks(execute=True):
            assert league.wait(5).table == [(0, played, 0), (1, 0, played)]
    StoredResult.objects.all().delete()
    assert league.table == [(0, 3, 0), (1, 0, 3)]
