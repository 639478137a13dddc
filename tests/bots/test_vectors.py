import pytest

from bots.roster import BOTS
from games.rules.board import parse_square
from games.rules.fleet import parse_fleet_line
from games.rules.rulesets import RULESETS
from tests.bots.vectors import FOLDER, against_liar, finish, names, path_of


def vectors(version, folder):
    lines = path_of(version, folder).read_text().splitlines()
    assert lines
    return [[*line.split("|"), ""][:4] for line in lines]


def fleets(lines, ruleset):
    return tuple(parse_fleet_line(line, ruleset) for line in lines.split())


@pytest.mark.parametrize(("name", "folder"), [("classic", ""), ("russian", "russian")])
@pytest.mark.parametrize("version", BOTS)
def test_a_released_bot_plays_the_same_for_ever(version, name, folder):
    ruleset = RULESETS[name]
    for line, opening, shots, memory in vectors(version, folder):
        fleet, squares = parse_fleet_line(line, ruleset), [*map(parse_square, opening.split())]
        fired = finish(BOTS[version], fleet, squares, ruleset, fleets(memory, ruleset))
        assert names(fired) == shots, line


@pytest.mark.parametrize("version", BOTS)
def test_it_plays_the_same_against_false_answers(version):
    for name, answers, shots, memory in vectors(version, "false-answers"):
        fired = against_liar(BOTS[version], RULESETS[name], answers, fleets(memory, RULESETS[name]))
        assert names(fired) == shots, answers


def test_no_released_bot_leaves_the_roster():
    assert {path.name for path in FOLDER.rglob("*.txt")} == {path_of(each).name for each in BOTS}
