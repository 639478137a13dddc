"""Draws chart.svg from the ladder's results in this folder: `python docs/ladder/draw.py`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
PANELS = {
    "uniform": "Uniform",
    "players": "Like real players",
    "apart": "Never touching",
    "rim": "All along the rim",
    "corner": "In a 6×6 corner",
}
COLOURS = {"easy": "#6b7280", "medium": "#00805c", "hard": "#c25400", "expert": "#0063b1"}
FEWEST, MOST = 17, 100
LEFT, TOP, PANEL_HEIGHT, SHOT_WIDTH = 150, 50, 90, 7
SHARE_HEIGHT = 500  # pixels for 100% of the games


def x_of(shots: float) -> float:
    return round(LEFT + (shots - FEWEST) * SHOT_WIDTH, 1)


def text(x: float, y: float, words: object, anchor: str = "middle", fill: str = "#1f2937") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}">{words}</text>'


def histogram(figures: dict[str, Any], floor: int, colour: str) -> str:
    counts = (figures["distribution"].get(str(shots), 0) for shots in range(FEWEST, MOST + 1))
    heights = (SHARE_HEIGHT * count / figures["games"] for count in counts)
    steps = "".join(f"V{floor - height:.1f}h{SHOT_WIDTH}" for height in heights)
    outline = f"M{x_of(FEWEST - 0.5)} {floor}{steps}V{floor}"
    return f'<path d="{outline}" fill="{colour}" fill-opacity="0.25" stroke="{colour}"/>'


def panel(habit: str, floor: int) -> Iterator[str]:
    yield text(16, floor - 30, PANELS[habit], "start")
    results = json.loads((HERE / f"{habit}.json").read_text())
    for line, level in enumerate(results):
        yield histogram(results[level], floor, COLOURS[level])
        label = f"{level.title()} {results[level]['mean']:.1f}"
        yield text(x_of(76), floor - 14 - 15 * line, label, "start", COLOURS[level])


def chart() -> Iterator[str]:
    bottom = TOP + PANEL_HEIGHT * len(PANELS)
    size = f'width="{x_of(MOST + 3)}" height="{bottom + 50}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    yield "<title>How many shots each bot needs, by the way that fleets are placed</title>"
    yield f'<rect {size} fill="white"/>'
    yield text(16, 26, "Share of games that took each number of shots, with the mean", "start")
    for shots in range(20, MOST + 1, 10):
        yield f'<path d="M{x_of(shots)} {TOP}V{bottom}" stroke="#e5e7eb"/>'
        yield text(x_of(shots), bottom + 18, shots)
    yield text(x_of(60), bottom + 38, "Shots to sink the fleet (fewer is stronger)")
    for number, habit in enumerate(PANELS, 1):
        yield from panel(habit, TOP + PANEL_HEIGHT * number)
    yield "</svg>\n"


if __name__ == "__main__":
    (HERE / "chart.svg").write_text("\n".join(chart()), encoding="utf-8")
