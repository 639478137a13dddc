"""The ladder's figures, for a terminal."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import Any

from rich.box import SIMPLE_HEAD
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from games.rules.board import SIZE, SQUARE_NAMES

BAND = 5  # shots to a row of the distribution
ROW_ROOM, CELL_MARGIN, LONGEST_BAR = 68, 10, 28  # in characters, to fit 80 columns

Results = dict[str, dict[str, Any]]


def report(results: Results, title: str) -> Iterator[RenderableType]:
    yield _summary(results, title)
    yield _distribution(results)
    for level, figures in results.items():
        if "worst" in figures:
            yield _game(level, figures["worst"])


def _summary(results: Results, title: str) -> Table:
    rows = {level: _cells(figures) for level, figures in results.items()}
    columns = (Column(heading, justify="right") for heading in next(iter(rows.values())))
    table = Table("Level", *columns, title=title, box=SIMPLE_HEAD)
    for level, cells in rows.items():
        table.add_row(level, *cells.values())
    return table


def _cells(figures: dict[str, Any]) -> dict[str, str]:
    cells = {
        "Games": f"{figures['games']:,}",
        "Mean shots": f"{figures['mean']:.2f} ± {figures['stderr']:.2f}",
        "ms a move": f"{figures['ms_per_move']:.2f}",
        "Worst ms": f"{figures['ms_worst_move']:.1f}",
    }
    if "wins" in figures:
        share = figures["wins"] / figures["games"]
        cells["Won"] = f"{share:.1%} ± {sqrt(share * (1 - share) / figures['games']):.1%}"
    return cells


def _distribution(results: Results) -> Table:
    shares = [_shares(figures) for figures in results.values()]
    bands = {band for level in shares for band in level}
    table = Table("Shots", *results, title="Share of games", box=SIMPLE_HEAD)
    width = min(ROW_ROOM // len(results) - CELL_MARGIN, LONGEST_BAR)
    for band in range(min(bands), max(bands) + 1):
        bars = (_bar(level.get(band, 0), max(level.values()), width) for level in shares)
        table.add_row(f"{band * BAND + 1}-{(band + 1) * BAND}", *bars)
    return table


def _game(level: str, game: dict[str, Any]) -> Text:
    marks = {
        shot["square"]: f" {n} " if shot["result"] == "miss" else f"[{n}]"
        for n, shot in enumerate(game["shots"], 1)
    }
    lines = [
        f"Worst game of {level}: {len(marks)} shots at {game['fleet']}",
        "Shots are numbered in order, with hits in brackets.",
        "  " + "".join(f"{name[0]:>5} " for name in SQUARE_NAMES[:SIZE]),
    ]
    for row in range(SIZE):
        names = SQUARE_NAMES[row * SIZE : (row + 1) * SIZE]
        lines.append(f"{row + 1:>2}" + "".join(f"{marks.get(name, '. '):>6}" for name in names))
    text = Text("\n".join(line.rstrip() for line in lines))
    text.highlight_regex(r"\[\d+]", "bold red")
    return text


def _bar(share: float, longest: float, width: int) -> str:
    return f"{share:6.1%} {'#' * round(width * share / longest)}" if share else ""


def _shares(figures: dict[str, Any]) -> dict[int, float]:
    games = Counter((shots - 1) // BAND for shots in Counter(figures["distribution"]).elements())
    return {band: count / figures["games"] for band, count in games.items()}
