"""`fairwater league`, with the programs that a class might hand in."""

import csv
import io
import json
import re
import signal
import sys

import pytest
from rich.console import Console

from bots.ladder.fleets import drawn, habits_for
from bots.ladder.play import sink
from bots.league import report
from bots.league.games import Entrant, fire_at
from bots.league.schedule import Attack, Played, Terms
from bots.league.standings import are_apart, standings
from bots.programs.command import Command
from bots.programs.failures import Failure
from bots.roster import LEVELS
from games.rules.rulesets import CLASSIC, RULESETS
from tests.bots.programs import thinker
from tests.bots.programs.test_offline import HUNTER
from tests.support.programs import Program, wait_for
from tests.support.site import FAIRWATER, environment, fairwater

GAMES, PER_PAIR = 12, 2
SOURCE = HUNTER.read_text()
PROGRAMS = {
    "hunter.py": SOURCE,
    "sweeper.py": SOURCE.replace("key=score", "key=int"),
    "once.py": SOURCE.replace(
        "    request = ",
        "    if not __import__('os').path.exists(__file__ + '.mark'):\n"
        "        open(__file__ + '.mark', 'x')\n"
        "        raise ValueError('\\x1b[2J[bold]oops')\n"
        "    request = ",
    ),
    "no_fleet.py": SOURCE.replace('{"fleet": None}', '{"fleet": {}}'),
    "broken.py": "def (",
}


def league(*arguments):
    done = fairwater("league", *arguments)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handed in")
    for name, source in PROGRAMS.items():
        (folder / name).write_text(source)
    lines = [*(folder / name for name in PROGRAMS), "=missing;@x"]
    done = league(*lines, "--games", GAMES, "--seed", "7", "--json", "--timeout", 60, "--jobs", 2)
    assert "run with your rights" in done.stderr
    assert "oops" not in done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def rows(figures):
    return {row["program"].rpartition("/")[2]: row for row in figures["entrants"]}


def test_the_ranking_is_by_mean_shots_at_the_same_fleets(figures, rows):
    assert [(name, row["rank"], row["too_close_to_next"]) for name, row in rows.items()] == [
        ("hunter.py", 1, True),
        ("no_fleet.py", 1, True),
        ("once.py", 3, False),
        ("sweeper.py", 4, False),
        ("broken.py", 5, True),
        ("=missing;@x", 5, False),
    ]
    assert [each["bot"] for each in figures["bots"]] == [bot.version for bot in LEVELS.values()]
    words = ["--program", HUNTER, "--level", "hard", "--games", GAMES, "--seed", "7", "--json"]
    ladder = json.loads(fairwater("ladder", *words).stdout)
    for ours, theirs in [(rows["hunter.py"], "program"), (figures["bots"][2], "hard")]:
        assert (ours["mean"], ours["stderr"]) == (ladder[theirs]["mean"], ladder[theirs]["stderr"])


def test_a_failure_costs_one_game_and_is_explained(rows):
    against_others = 5 * PER_PAIR
    assert {name: row["failures"] for name, row in rows.items()} == {
        "hunter.py": 0,
        "sweeper.py": 0,
        "once.py": 1,
        "no_fleet.py": against_others,
        **dict.fromkeys(["broken.py", "=missing;@x"], GAMES + against_others),
    }
    [crash] = rows["once.py"]["problems"]
    assert "ValueError: ?[2J[bold]oops\nThe program exited with status 1" in crash["example"]
    assert [(each["problem"], each["games"]) for each in rows["broken.py"]["problems"]] == [
        ("exited with status 1", 10),
        ("was not asked again", 12),
    ]
    assert (rows["broken.py"]["mean"], rows["no_fleet.py"]["wins"]) == (100, 0)


def test_every_game_between_sound_programs_has_one_winner(rows):
    table = [row["wins_against"] for row in rows.values()]
    for one, other in [(0, 2), (0, 3), (2, 3)]:
        assert table[one][other] + table[other][one] == PER_PAIR
    assert [table[3][failing] for failing in (1, 4, 5)] == [PER_PAIR] * 3
    assert {row["wins"] + row["losses"] for row in rows.values()} == {5 * PER_PAIR}


def test_names_and_errors_stay_text_in_a_terminal_and_a_spreadsheet(figures):
    table = list(csv.DictReader(io.StringIO(report.as_csv(figures | {"seed": "\t=1"}))))
    assert [table[-1][name] for name in ("rank", "program", "seed")] == [
        "5",
        "'=missing;'@x",
        "?=1",
    ]
    assert table[2]["problems"] == "exited with status 1 (1)"
    console = Console(file=io.StringIO(), width=80)
    report.show(figures, console)
    shown = console.file.getvalue()
    for said in ("[bold]oops", "1~", "(house bot hard/1)", "Seed: 7.", "cannot be told apart"):
        assert said in shown


def test_the_seed_is_random_and_repeats_the_run_on_any_number_of_cores():
    words = [HUNTER, HUNTER, "--games", 1, "--ruleset", "streak", "--csv"]
    first = league(*words, "--jobs", 2).stdout
    [seed] = {row["seed"] for row in csv.DictReader(io.StringIO(first))}
    assert re.fullmatch("[a-z]{16}", seed)
    assert league(*words, "--seed", seed, "--jobs", 1, "--wrap", sys.executable).stdout == first


def test_a_program_that_never_answers_is_waited_for_only_twice():
    silent = Entrant(Command([sys.executable, "-S", "-c", "open(0).read()"]), 0.05, CLASSIC)
    fleets = list(drawn(habits_for(CLASSIC)["uniform"], 3, "1"))
    assert [run.problem for run in fire_at(silent, fleets, True)] == [
        "gave no answer in 0.05 s"
    ] * 2
    assert len(fire_at(silent, fleets, False)) == 3


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_equals_take_turns_to_fire_first_and_two_who_fail_both_lose(ruleset):
    [fleet] = drawn(habits_for(ruleset)["uniform"], 1, "1")
    run = bytes(move.told.square for move in sink(LEVELS["hard"], fleet, "a1" * 32, ruleset))
    attacks = [Attack(fleet, run)] * 2 + [Attack(fleet, Failure("crashed", ""))]
    played = [Played([run] * 6, {other: attacks}) for other in (1, 0)]
    entrants = standings(Terms(2, 6, ruleset, "1"), ["a", "b"], played, {})["entrants"]
    assert [(each["wins"], each["losses"]) for each in entrants] == [(1, 2)] * 2


def test_neighbours_are_compared_fleet_by_fleet():
    assert are_apart([30, 50, 70, 90], [31, 52, 71, 92])
    assert not are_apart([30, 50, 70, 90], [52, 31, 92, 71])
    assert not are_apart([30], [90])


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_the_programs_end_with_the_league(tmp_path, ending):
    noted = "import sys; sys.stderr = open('pids', 'w', 1)\n"
    (tmp_path / "thinker.py").write_text(noted + thinker.SOURCE)
    (pids := tmp_path / "pids").touch()
    command = [*FAIRWATER, "league", "thinker.py", "--timeout", 99, "--jobs", 1]
    with Program(command, tmp_path / "log", env=environment(), cwd=tmp_path) as running:
        family = wait_for(lambda: re.search(thinker.THINKING, pids.read_text())).groups()
        running.process.send_signal(ending)
        assert running.process.wait(60) == 128 + ending
    wait_for(lambda: all(map(thinker.has_ended, family)))
    assert "Traceback" not in running.output()
