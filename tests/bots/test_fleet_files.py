import json
import re
import time

import pytest
from django.core.management import CommandError, call_command

from bots.ladder.files import LONGEST, read_fleets
from games.rules.board import SIZE, SQUARES
from games.rules.fleet import fleet_json, parse_fleet_line
from games.rules.rulesets import CLASSIC, RULESETS

RUSSIAN = RULESETS["russian"]
ONE, TWO = "A1H,J1V,C5H,E7V,I10H", "B2V,D9H,H3V,D4H,A10H"
TEN_SHIPS = "A1H,F1H,A3H,E3H,H3H,A5H,J10H,E7H,H8H,B10H"
FLEETS = [parse_fleet_line(line) for line in (ONE, TWO)]
HEADER = "carrier,battleship,cruiser,submarine,destroyer"
OBJECTS = [fleet_json(fleet) for fleet in FLEETS]


def read(text, ruleset=CLASSIC):
    return read_fleets(text, ruleset, lambda warning: None)


def outlines(fleets):
    return [{ship.mask for ship in fleet} for fleet in fleets]


def backwards(line):
    return ",".join(line.split(",")[::-1])


def rows(fleet, letters="CBRSD", water="."):
    marks = {s: letter for ship, letter in zip(fleet, letters, strict=True) for s in ship.squares}
    return [[marks.get(s, water) for s in SQUARES[top : top + SIZE]] for top in SQUARES[::SIZE]]


def grid(fleet, between="", labels=False, **marks):
    lines = rows(fleet, **marks)
    if labels:
        lines = [["", *"ABCDEFGHIJ"], *([str(n), *row] for n, row in enumerate(lines, 1))]
    return "".join(between.join(line) + "\n" for line in lines)


TABLES = {
    "header": f"{HEADER}\n{ONE}\n{TWO}\n",
    "another order": "\n".join(map(backwards, (HEADER.title(), ONE, TWO))),
    "title": f"Club fleets, Q3 2026\n\n{HEADER}\n{ONE}\n{TWO}",
    "title alone": f"My fleets\n{ONE}\n{TWO}",
    "empty columns": f",{HEADER},,\n,{ONE},,\n,,,,,,,\n,{TWO},,",
    "other columns": f'#,Player,{HEADER},Note\n1,"Ng, A",{ONE},\n2,B2,{TWO},"won, twice"',
    "a note of two lines": f'{HEADER},Note\n{ONE},"won,\nand lost"\n{TWO},',
    "numbered": f"1,{ONE}\nAnn,{TWO},won twice",
    "sep": f"sep=;\n{HEADER}\n{ONE}\n{TWO}".replace(",", ";"),
    "spaces": f"{HEADER}\n{ONE}\n{TWO}".replace(",", "  "),
    "spaced positions": f"A 1 H,{ONE[4:]}\n{TWO}",
    "comments": f"# mine\n{ONE}\n# not {ONE}\n{TWO}",
    "joined": f"{HEADER}\n{ONE}\n\ufeff{backwards(HEADER)}\n{backwards(TWO)}",
    "markdown": f"|{HEADER}|\n|-,-,-,-,-|\n|{ONE}|\n|{TWO}|".replace(",", " | "),
    "a ship a line": "ship,position\n"
    + "".join(f"{ship},{at}\n" for each in OBJECTS for ship, at in each.items()),
    "named": "\n".join(", ".join(f"{s}: {at}" for s, at in each.items()) for each in OBJECTS),
    "json": json.dumps(OBJECTS, indent=2),
    "json lines": "\n".join(json.dumps({"fleet": each, "salt": "00"}) for each in OBJECTS),
    "json under a comment": "# mine\n" + "\n".join(map(json.dumps, OBJECTS)),
    "json among comments": "".join(f"# A1H\n{json.dumps(o, indent=1)} // it\n" for o in OBJECTS),
    "json under a title": f"My fleets\n\n{json.dumps(OBJECTS)}",
    "python": "\n".join(map(repr, OBJECTS)),
    "bracketed": f"[{ONE}]\n({TWO})",
    "two named on a line": " ".join(f"{s}: {at}" for each in OBJECTS for s, at in each.items()),
    "a ship commented out": "#carrier,A2H\n"
    + "".join(f"{ship},{at}\n" for each in OBJECTS for ship, at in each.items()),
    "json texts": json.dumps({"fleets": [ONE, TWO]}),
    "json lists": f"```json\n{json.dumps([ONE.split(','), TWO.split(',')])}\n```",
    "a record": json.dumps({"seats": [{"fleet": each} for each in (*OBJECTS, None)]}),
}
GRIDS = {
    "run together": "\n".join(map(grid, FLEETS)),
    "no gap": "".join(map(grid, FLEETS)),
    "titled": "".join(f"Battleship\nFleet one\n{grid(each, ' ')}\n" for each in FLEETS),
    "labelled": "\n".join(grid(each, " ", labels=True) for each in FLEETS),
    "stray empty rows": "".join(grid(f, ",").replace("\n", "\n,,,,,,,,,\n \n", 2) for f in FLEETS),
    "mixed case": "".join(grid(each).replace("B", "b", 1) for each in FLEETS),
    "one mark": "\n".join(grid(each, letters="#####", water="~") for each in FLEETS),
    "spaces for water": "\n".join(grid(each, letters="*****", water=" ") for each in FLEETS),
    "spaces, padded": "\n".join(grid(f, water=" ").replace("\n", "  \n") for f in FLEETS),
    "spaces, titled": "".join(f"Fleet 1\n\n{grid(each, water=' ')}\n" for each in FLEETS),
    "spaces, trimmed": re.sub(
        " +\n", "\n", "\n".join(grid(each, letters="#####", water=" ") for each in FLEETS)
    ),
    "spaces, framed": re.sub("(.+)", r"|\1|", "\n".join(grid(f, water=" ") for f in FLEETS)),
    "under a comment": "# my fleets, not A1H\n" + "".join(map(grid, FLEETS)),
    "lengths": "\n".join(grid(each, ",", letters="54332", water="0") for each in FLEETS),
    "spreadsheet": ",,,,,,,,,\n".join(grid(each, ",", water="") for each in FLEETS),
    "labelled spreadsheet": ",,,,,,,,,,\n".join(grid(f, ",", True, water="") for f in FLEETS),
    "json": json.dumps([rows(each) for each in FLEETS]),
}


@pytest.mark.parametrize("form", TABLES)
def test_positions_read_the_same_however_they_are_laid_out(form):
    assert read(TABLES[form]) == FLEETS


@pytest.mark.parametrize("form", GRIDS)
def test_grids_read_the_same_however_they_are_drawn(form):
    assert outlines(read(GRIDS[form])) == outlines(FLEETS)


def test_russian_fleets_are_read_too():
    fleet = parse_fleet_line(TEN_SHIPS, RUSSIAN)
    header = ",".join(ship.replace("_", " ").title() for ship in RUSSIAN.ships)
    assert read(f"{backwards(header)}\n{backwards(TEN_SHIPS)}", RUSSIAN) == [fleet]
    assert outlines(read(grid(fleet, letters="X" * 10), RUSSIAN)) == outlines([fleet])
    spaced = grid(fleet, letters="*" * 10, water=" ")
    assert outlines(read(spaced, RUSSIAN)) == outlines([fleet])


@pytest.mark.parametrize(
    ("piece", "times"),
    [
        ("\n", 200_000),
        ("04:12:55,123 INFO [worker] GET /games/ 200\n", 50_000),
        (",,,,,,,,,\n", 20_000),
        ("(" * 100_000 + "\n", 5),
        ("a" * 100_000 + "\n", 5),
    ],
    ids=["blank", "a log", "empty rows", "brackets", "letters"],
)
def test_a_long_file_of_something_else_is_refused_without_a_long_search(piece, times):
    started = time.process_time()
    with pytest.raises(ValueError, match=r"no fleets|grid"):
        read(piece * times)
    assert time.process_time() - started < 10  # a search that is quadratic takes minutes


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.write(f"{ONE}\n".encode())
        file.truncate(10 * LONGEST)
    with pytest.raises(CommandError, match="longer than 20,000,000 characters"):
        call_command("ladder", "--fleets", tmp_path / "huge")


def test_a_line_that_is_skipped_is_reported():
    warnings = []
    read_fleets(f"un,deux,trois,quatre,cinq\n{ONE}", CLASSIC, warnings.append)
    assert warnings == ["line 1 is skipped: it neither holds a fleet nor names the ships."]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"A1,J1,C5,E7,I10\n{TWO}", "line 1: The carrier needs a position"),
        (f"{ONE}\nand so on", "line 2: A fleet is a position"),
        (f"{ONE},B2H", "line 1: A fleet is a position"),
        (f"{HEADER.replace('submarine', 'sub')}\n{ONE}", "line 1: .*no columns for the submarine"),
        (f"{HEADER},carrier\n{ONE},A2H", "line 1: .*2 columns for the carrier"),
        (f"{HEADER}\nA1H,,C5H,E7V,I10H", "line 2: .*Place the battleship"),
        (f"{HEADER}\n{ONE},A2H", "line 2: It has more cells"),
        ("carrier A1H\ncarrier A2H", "line 2: The carrier comes again"),
        ("carrier A1H", "the last fleet: .*Place the battleship"),
        (TEN_SHIPS, "line 1: .*add --ruleset russian"),
        (grid(FLEETS[0])[SIZE + 1 :], "line 1: .*has 9 rows"),
        (grid(FLEETS[0]).replace("D", "."), "line 1: The grid has 15 squares of ship"),
        (grid(FLEETS[0]).replace("CCCCC.", "CCCC.C"), "do not make straight ships"),
        (grid(parse_fleet_line("A1H,F1H,C5H,E7V,I10H"), letters="XXXXX"), "more than one way"),
        ('[\n{"carrier": }]', "line 2: This is not JSON"),
        (json.dumps([OBJECTS[0], {"carrier": "A1H"}]), "fleet 2: .*Place the battleship"),
        (f"{ONE}\n{json.dumps(OBJECTS[1])}", "line 1: This is not JSON"),
        (json.dumps(OBJECTS).replace("}, {", ", "), "the key 'carrier' twice"),
        (f'{ONE},"won\n{TWO}', "quotation mark above is not closed"),
        ("\n*****\n\n****\n\n***\n\n***\n\n**\n\n", "line 1: The grid may start on this empty"),
        ("[" * 100_000, "nested too deeply"),
        (HEADER, "no fleets"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_file_is_refused_with_its_cause(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        read(text)
