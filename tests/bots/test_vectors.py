import pytest

from bots.roster import BOTS
from games.rules.board import parse_square
from games.rules.fleet import parse_fleet_line
from tests.bots.vectors import finish, names, path_of


@pytest.mark.parametrize("version", BOTS)
def test_a_released_bot_plays_the_same_for_ever(version):
    lines = path_of(version).read_text().splitlines()
    assert lines
    for line in lines:
        fleet, opening, shots = line.split("|")
        squares = [parse_square(name) for name in opening.split()]
        assert names(finish(BOTS[version], parse_fleet_line(fleet), squares)) == shots, line


def test_no_released_bot_leaves_the_roster():
    assert set(path_of("easy/1").parent.iterdir()) == {path_of(version) for version in BOTS}
