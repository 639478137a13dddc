"""The ladder's figures, for a terminal."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import Any

from rich.box import SIMPLE_HEAD
from rich.console import RenderableType
from rich.table import Column, Table

BAND = 5  # shots to a row of the distribution
BAR_ROOM = 28  # characters for all the bars of a row, to fit 80 columns

Results = dict[str, dict[str, Any]]


def report(results: Results, title: str) -> Iterator[RenderableType]:
    yield _summary(results, title)
    yield _distribution(results)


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
    width = BAR_ROOM // len(results)
    for band in range(min(bands), max(bands) + 1):
        bars = (_bar(level.get(band, 0), max(level.values()), width) for level in shares)
        table.add_row(f"{band * BAND + 1}-{(band + 1) * BAND}", *bars)
    return table


def _bar(share: float, longest: float, width: int) -> str:
    return f"{share:6.1%} {'#' * round(width * share / longest)}" if share else ""


def _shares(figures: dict[str, Any]) -> dict[int, float]:
    games = Counter((shots - 1) // BAND for shots in Counter(figures["distribution"]).elements())
    return {band: count / figures["games"] for band, count in games.items()}
