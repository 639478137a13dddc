"""`fairwater ladder --program`, and the tutorial's examples."""

import json
import re
import signal

import pytest
from django.core.management import CommandError, call_command

from tests.bots.programs import thinker
from tests.support.programs import ROOT, Program, require, wait_for
from tests.support.site import FAIRWATER, environment

HUNTER = ROOT / "docs" / "examples" / "hunter.py"


@pytest.fixture
def ladder(capsys):
    def run(*options, program=HUNTER):
        words = ["--program", program, "--level", "easy", "--games", 4, "--worst", *options]
        call_command("ladder", *map(str, words))
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in options else printed

    return run


@pytest.mark.parametrize("ruleset", ["classic", "russian"])
def test_the_two_examples_play_the_same_games_and_beat_chance(ladder, ruleset):
    node = f"{require('node')} {HUNTER.with_suffix('.mjs')}"
    python, javascript = (
        ladder("--json", "--ruleset", ruleset, program=each) for each in (HUNTER, node)
    )
    assert list(python) == ["program", "easy"]
    assert python["program"]["games"] == 4
    for key in ("distribution", "worst"):
        assert python["program"][key] == javascript["program"][key]
    assert python["program"]["mean"] < {"classic": 70, "russian": 100}[ruleset]


def test_the_seed_and_the_habit_choose_the_fleets(ladder):
    first, again, reseeded, rim = (
        ladder("--json", *options)["program"]["worst"]
        for options in ([], [], ["--seed", 2], ["--habit", "rim"])
    )
    assert first == again
    assert len({first["fleet"], reseeded["fleet"], rim["fleet"]}) == 3


def test_the_worst_game_is_drawn_and_can_be_played_again(ladder, tmp_path):
    figures = ladder("--json")["program"]
    worst = figures["worst"]
    assert len(worst["shots"]) == max(map(int, figures["distribution"]))
    (tmp_path / "fleet.txt").write_text(worst["fleet"])
    assert ladder("--json", "--fleets", tmp_path / "fleet.txt")["program"]["worst"] == worst
    heading, board = ladder().split("hits in brackets.")
    assert f"{len(worst['shots'])} shots at {worst['fleet']}" in heading
    hits = [n for n, shot in enumerate(worst["shots"], 1) if shot["result"] != "miss"]
    assert sorted(map(int, re.findall(r"\[(\d+)]", board))) == hits


def test_it_is_told_its_own_shots_and_places_its_own_fleet_in_a_duel(ladder, tmp_path):
    spy, log = tmp_path / "spy.py", tmp_path / "requests"
    logged = f"    print(line, end='', file=open({str(log)!r}, 'a'))\n    request = "
    spy.write_text(HUNTER.read_text().replace("    request = ", logged))
    figures = ladder("--json", "--against", "easy", program=spy)["program"]
    assert figures["wins"] == 4
    requests = [json.loads(line) for line in log.read_text().splitlines()]
    assert [each["type"] for each in requests].count("place") == 4
    assert figures["worst"]["shots"][:-1] in [each.get("shots") for each in requests]


def test_a_program_that_always_fails_ends_the_ladder_with_its_explanation(ladder, tmp_path):
    stubborn = tmp_path / "stubborn.py"
    stubborn.write_text('while input(): print(\'{"square": "B7"}\', flush=True)')
    with pytest.raises(CommandError, match=r"(?s)repeated a square.*Request.*already fired at B7"):
        ladder(program=stubborn)


@pytest.mark.parametrize("mode", [[], ["--against", "easy"]])
def test_one_crash_costs_one_game(ladder, tmp_path, capsys, mode):
    flaky, mark = tmp_path / "flaky.py", tmp_path / "mark"
    crash = f"    if 'miss' in line and not os.path.exists({str(mark)!r}):\n"
    crash += f"        sys.exit(open({str(mark)!r}, 'x').name)\n    request = "
    flaky.write_text("import os\n" + HUNTER.read_text().replace("    request = ", crash))
    with pytest.raises(CommandError, match=r"100 shots: 1\. The first:\nThe program exited"):
        ladder("--json", *mode, program=flaky)
    figures = json.loads(capsys.readouterr().out)["program"]
    assert (figures["games"], figures["failures"], figures["distribution"]["100"]) == (4, 1, 1)
    assert len(figures["worst"]["shots"]) < 100
    assert figures.get("wins") == (3 if mode else None)


def test_a_command_lines_variables_reach_the_program(ladder, tmp_path):
    fussy = tmp_path / "fussy.py"
    fussy.write_text(f"import os\nassert os.environ['DEPTH'] == '3'\n{HUNTER.read_text()}")
    assert ladder("--json", program=f"DEPTH=3 {fussy} # deep")["program"]["games"] == 4


@pytest.mark.parametrize(
    "words",
    [
        ["ladder", "--program", HUNTER, "--program", f"{HUNTER} --deep"],
        ["ladder", "--fleets", "a", "--fleets", "b"],
        ["ladder", "--seed", "1", "--seed", "2"],
        ["play", "http://127.0.0.1:8169", "--program", HUNTER, "--games", "1", "--games", "2"],
    ],
)
def test_no_option_is_dropped_for_its_repeat(words):
    with pytest.raises(CommandError, match=f"{words[-2]}: it is given twice"):
        call_command(*words)


@pytest.mark.parametrize("prefix", [[], ["nohup"]], ids=["hung up", "under nohup"])
def test_a_thinking_program_and_its_children_end_with_the_ladder(tmp_path, prefix):
    (tmp_path / "thinker.py").write_text(thinker.SOURCE)
    command = [*prefix, *FAIRWATER, "ladder", "--program", "thinker.py", "--timeout", 99]
    with Program(command, tmp_path / "log", env=environment(), cwd=tmp_path) as running:
        family = wait_for(lambda: re.search(thinker.THINKING, running.output())).groups()
        running.process.send_signal(signal.SIGHUP)
        if prefix:
            running.process.send_signal(signal.SIGTERM)
        assert running.process.wait(60) == 128 + (signal.SIGTERM if prefix else signal.SIGHUP)
    wait_for(lambda: all(map(thinker.has_ended, family)))
    assert "Traceback" not in running.output()


def test_the_tutorial_shows_the_examples_as_they_are():
    tutorial = (ROOT / "docs" / "programs.md").read_text()
    for example in (HUNTER, HUNTER.with_name("sandbox.sh")):
        assert example.read_text() in tutorial
