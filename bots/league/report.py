"""A league's figures, for a terminal or a grade book. A program's name and words stay text."""

import csv
import io
from collections.abc import Iterator
from textwrap import indent

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bots.league.standings import Json
from bots.programs.failures import FAILED_SHOTS
from bots.programs.process import printable
from games.spreadsheet import as_text

COLUMNS = (
    *("rank", "program", "mean", "stderr", "too_close_to_next", "failures", "wins", "losses"),
    *("problems", "games", "ruleset", "seed"),
)
NAME_WIDTH = 24  # in the cross table, which keeps a long name's end


def show(league: Json, console: Console) -> None:
    console.print(_ranking(league))
    for paragraph in [*_notes(league), *_cross_table(league), *_failures(league)]:
        console.print(Text(paragraph), end="\n\n", soft_wrap=True)
    console.print(Text(f"Seed: {printable(league['seed'])}. Give it as --seed to repeat this run."))


def as_csv(league: Json) -> str:
    text = io.StringIO()
    table = csv.DictWriter(text, COLUMNS, extrasaction="ignore", lineterminator="\n")
    table.writeheader()
    for entrant in league["entrants"]:
        problems = ", ".join(f"{it['problem']} ({it['games']})" for it in entrant["problems"])
        words = {"program": entrant["program"], "seed": league["seed"], "problems": problems}
        cells = {name: as_text(printable(value)) for name, value in words.items()}
        cells["too_close_to_next"] = str(entrant["too_close_to_next"]).lower()
        table.writerow(league | entrant | cells)
    return text.getvalue()


def _ranking(league: Json) -> Table:
    figures = (Column(name, justify="right") for name in ("Mean shots", "Won", "Lost", "Failed"))
    table = Table(
        Column("Rank", justify="right"),
        Column("Program", overflow="fold"),
        *figures,
        title=f"Shots to sink the same {league['games']:,} fleets, {league['ruleset']} rules",
        box=SIMPLE_HEAD,
    )
    for row in sorted([*league["entrants"], *league["bots"]], key=lambda row: row["mean"]):
        mean = f"{row['mean']:.2f} ± {row['stderr']:.2f}"
        if "bot" in row:
            table.add_row("", f"(house bot {row['bot']})", mean, style="dim")
        else:
            rank = f"{row['rank']}{'~' if row['too_close_to_next'] else ' '}"
            counts = (f"{row[name]:,}" for name in ("wins", "losses", "failures"))
            table.add_row(Text(rank), Text(printable(row["program"])), mean, *counts)
    return table


def _notes(league: Json) -> Iterator[str]:
    entrants = league["entrants"]
    if any(each["too_close_to_next"] for each in entrants):
        yield "~ It cannot be told apart from the next entrant. More --games may part them."
    elif len(entrants) > 1:
        yield "Each entrant can be told apart from the next."


def _cross_table(league: Json) -> Iterator[str]:
    """Laid out by hand, since a table that is too wide for the terminal must not lose figures."""
    entrants, per_pair = league["entrants"], league["games_per_pair"]
    if not per_pair:
        return
    names = [printable(each["program"])[-NAME_WIDTH:] for each in entrants]
    room, width = max(map(len, names)), len(str(max(per_pair, len(entrants))))

    def line(number: object, name: str, cells: list[int | str]) -> str:
        return " ".join([f"{number:>{width}}", f"{name:{room}}", *(f"{c:>{width}}" for c in cells)])

    lines = [
        f"Wins of each row against each column, in {per_pair:,} games with their own fleets",
        line("", "", [*range(1, len(entrants) + 1)]),
    ]
    for index, (name, entrant) in enumerate(zip(names, entrants, strict=True)):
        cells = ["-" if n == index else wins for n, wins in enumerate(entrant["wins_against"])]
        lines.append(line(index + 1, name, cells))
    yield "\n".join(lines)


def _failures(league: Json) -> Iterator[str]:
    if any(each["failures"] for each in league["entrants"]):
        yield f"A failed game counts as {FAILED_SHOTS} shots, or as a loss to another entrant."
    for entrant in league["entrants"]:
        for each in entrant["problems"]:
            heading = f"{printable(entrant['program'])} {each['problem']}. Games: {each['games']:,}"
            yield f"{heading}\n{indent(each['example'], '    ')}"
