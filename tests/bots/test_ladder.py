import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from bots.expert.v1.weights import apart
from bots.ladder.fleets import drawn, habits_for
from bots.ladder.play import Move, Run, duels, summarise, winner
from bots.roster import Bot
from games.rules.board import SIZE, squares_in
from games.rules.fleet import fleet_line, parse_fleet_line
from games.rules.observation import Answer
from games.rules.placement import hull
from games.rules.rulesets import CLASSIC, RULESETS

HABITS = habits_for(CLASSIC)
FLEETS = "A1H,J1V,C5H,E7V,I10H\nB2V,D9H,H3V,D4H,A10H\n"


@pytest.fixture
def ladder(capsys):
    """Each level's distribution of shots."""

    def run(*arguments):
        call_command("ladder", "--json", *map(str, arguments))
        results = json.loads(capsys.readouterr().out)
        return {level: figures["distribution"] for level, figures in results.items()}

    return run


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "fleets.txt").write_bytes(text.encode(encoding))
        return tmp_path / "fleets.txt"

    return save


def test_the_command_needs_no_data_folder_and_keeps_progress_out_of_its_json(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRWATER_DATA_DIR", str(tmp_path / "data"))
    manage = Path(__file__).parents[2] / "manage.py"
    command = [sys.executable, manage, "ladder", "--fleets", "-", "--json"]
    done = subprocess.run(command, input=FLEETS, capture_output=True, text=True, check=True)
    results = json.loads(done.stdout)
    assert list(results) == ["easy", "medium", "hard", "expert"]
    assert results["hard"].keys() >= {"games", "mean", "stderr", "ms_per_move"}
    assert results["hard"]["games"] == 2
    assert "100%" in done.stderr
    assert not (tmp_path / "data").exists()


def test_the_seed_alone_decides_the_games(ladder):
    first = ladder("--level", "hard", "--games", 20, "--seed", 7)
    both = ladder("--level", "easy", "--level", " HARD", "--games", 20, "--seed", 7)
    assert both["hard"] == first["hard"]
    assert ladder("--level", "hard", "--games", 20, "--seed", 8) != first


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FLEETS, "utf-8-sig"),
        (FLEETS.replace("\n", "\r\n"), "utf-16"),
        (FLEETS.replace("\n", "\n \n\ufeff"), "utf-8"),
        (FLEETS.lower().replace(",", " , ").strip(), "utf-8"),
        (FLEETS.replace(",", ";") + ";;;;\n", "utf-8"),
        (FLEETS.replace(",", "\t"), "utf-16"),
        ('"A1H,J1V,C5H,E7V,I10H"\n"B2V","D9H","H3V","D4H","A10H",\n', "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(ladder, saved, text, encoding):
    assert ladder("--fleets", saved(text, encoding)) == ladder("--fleets", saved(FLEETS))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (FLEETS + "\nA1H,A1V,C5H,E7V,I10H", "line 4: The carrier and the battleship overlap"),
        ("A1H,J1V,C5H,E7V,J10H", "line 1: The destroyer at J10H runs off the board"),
        ("A1H,J1V", "line 1: A fleet is a position such as C5H for each of"),
        ("\n\n", "no fleets"),
    ],
)
def test_a_bad_file_is_refused_by_line(ladder, saved, text, complaint):
    with pytest.raises(CommandError, match=complaint):
        ladder("--fleets", saved(text))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--games 0", "1 or more"),
        ("--games many", "1 or more"),
        ("--level admiral", "easy.*medium"),
        ("--ruleset salvo", "classic.*streak.*russian"),
        ("--ruleset russian --habit huddle", "no habit .huddle. under russian rules.*edge"),
        ("--habit rim --against hard", "not allowed with"),
        ("--fleets nowhere.txt", "Cannot read nowhere.txt"),
    ],
)
def test_bad_arguments_are_explained(ladder, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        ladder(*arguments.split())


def test_the_table_shows_wins_and_the_distribution(capsys):
    call_command("ladder", "--level", "hard", "--against", "easy", "--games", "1")
    summary, distribution = capsys.readouterr().out.split("Share of games")
    assert "100.0% ± 0.0%" in summary
    assert "100.0% ###" in distribution


def test_the_summary_is_the_sample_mean_and_its_error():
    figures = summarise(Run([Move(Answer(0, "miss"), 0.002)] * shots) for shots in (40, 50, 40, 50))
    assert figures == {
        "games": 4,
        "mean": 45,
        "stderr": 2.8868,
        "ms_per_move": 2,
        "ms_worst_move": 2,
        "distribution": {40: 2, 50: 2},
    }


def test_between_equals_the_first_to_fire_wins():
    fleet = parse_fleet_line(FLEETS.split()[0])
    plodder = Bot("plodder/1", lambda known, _: next(squares_in(known.unfired)), lambda *_: fleet)
    assert [outcome.won for outcome in duels(plodder, plodder, 4, "1", CLASSIC)] == [
        True,
        False,
    ] * 2


def test_a_duel_follows_the_rule_sets_turn_order():
    # Seat 0 needs fewer shots, and seat 1 fewer turns if a hit earns another shot.
    results = ("miss " * 2 + "sunk " * 5, "miss " + "hit " * 3 + "sunk " * 5)
    moves = tuple([Move(Answer(0, result), 0) for result in each.split()] for each in results)
    assert winner(moves, 0, CLASSIC) == 0
    assert winner(moves, 0, RULESETS["streak"]) == 1


def test_streak_fires_as_classic_does(ladder):
    assert ladder("--games", 3, "--ruleset", " Streak") == ladder("--games", 3)


@pytest.mark.parametrize(
    ("name", "habit"),
    [(name, habit) for name in ("classic", "russian") for habit in habits_for(RULESETS[name])],
)
def test_every_habit_draws_legal_fleets_from_the_seed(name, habit):
    ruleset = RULESETS[name]
    place = habits_for(ruleset)[habit]
    fleets = list(drawn(place, 30, "1"))
    assert [parse_fleet_line(fleet_line(fleet), ruleset) for fleet in fleets] == fleets
    assert list(drawn(place, 10, "1")) == fleets[:10]


def cells(ships):
    return [divmod(square, SIZE) for square in squares_in(hull(ships))]


def test_the_habits_are_what_their_names_say():
    chance = Random(1)
    for _ in range(50):
        assert all({0, 9} & {*cell} for cell in cells(HABITS["rim"](chance)))
        for lines in zip(*cells(HABITS["corner"](chance)), strict=True):
            assert max(lines) < 6 or min(lines) > 3
        first, *others = HABITS["apart"](chance)
        gaps = [max(abs(a - c), abs(b - d)) for a, b in cells([first]) for c, d in cells(others)]
        assert min(gaps) > 1
    assert not apart(parse_fleet_line("A1H,F2V,A5H,A7H,A9H"))


def test_players_fleets_lie_two_fifths_on_the_rim():
    squares = [cell for fleet in drawn(HABITS["players"], 2000, "1") for cell in cells(fleet)]
    on_rim = sum(bool({0, 9} & {*cell}) for cell in squares)
    assert on_rim / len(squares) == pytest.approx(0.40, abs=0.015)


def test_remember_plays_the_fleets_as_one_returning_player(ladder, saved):
    arguments = "--level", "expert", "--level", "hard", "--fleets", saved(FLEETS[:21] * 6)
    forgetting, remembering = ladder(*arguments), ladder(*arguments, "--remember")
    assert remembering["hard"] == forgetting["hard"]
    assert min(map(int, forgetting["expert"])) > 25
    assert remembering["expert"]["17"] >= 4
    assert max(map(int, remembering["expert"])) > 25, "it cannot know the first"
