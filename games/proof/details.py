"""What a finished game's second signature covers: names, labels, ratings and why it ended.

A rename or a deletion changes these, so they are no statement, and never enter a receipt.
"""

import json
import math
from typing import TypedDict

from games.proof.lines import View, line

LARGEST = 1e9
MAX_NAME_LENGTH = 60


class Details(TypedDict):
    """Those of them that a verdict tells."""

    names: list[str | None]
    tournament: str | None
    end_reason: str | None
    restored: bool


def detail_lines(view: View) -> list[str]:
    def of(subject: str, holder: object, *keys: str) -> str:
        values = map(holder.get, keys) if isinstance(holder, dict) else [holder]
        return line(subject, *map(spelt, values))

    lines = []
    for number, seat in enumerate(view["seats"]):
        lines += [
            of(f"seat {number}'s player", seat.get("player"), "name", "program"),
            of(f"seat {number}'s rating", seat.get("rating"), "before", "after"),
            of(f"seat {number}'s skill", seat.get("skill"), "mu", "sigma"),
        ]
    lines.append(of("invite", view.get("invite"), "id", "name", "program"))
    keys = "tournament", "public", "rated", "end_reason", "restored"
    lines += (of(key.replace("_", " "), view, key) for key in keys)
    claim = of("claim", view["rules"], "claim")
    return lines if claim in ("claim: null", "claim: false") else [*lines, claim]


def bound_lines(view: View, signature: str) -> list[str]:
    """The details, tied to the one record that has this first signature."""
    return [line("record", signature), *detail_lines(view)]


def read_details(view: View) -> Details:
    """For a view whose details are known to be signed."""
    return {
        "names": [_text((seat.get("player") or {}).get("name")) for seat in view["seats"]],
        "tournament": _text(view.get("tournament")),
        "end_reason": _text(view.get("end_reason")),
        "restored": view.get("restored") is True,
    }


def spelt(value: object) -> str:
    """JSON in ASCII. A number is cut to millionths, which every language writes alike."""
    if value is None or isinstance(value, bool | str):
        return json.dumps(value)
    if isinstance(value, int | float) and abs(value) < LARGEST:
        return f"{math.floor(value * 1e6 + 0.5) / 1e6:.6f}".rstrip("0").rstrip(".")
    return "?"


def _text(value: object) -> str | None:
    return value[:MAX_NAME_LENGTH] if isinstance(value, str) else None
