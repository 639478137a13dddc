"""What a view states, as `SUBJECT: VALUE` lines. Receipts and signatures depend on every character.

A view may come from a server that lies, so whatever it holds is written down, and judged later.
"""

import re
from collections.abc import Mapping
from typing import Any

from games.rules.rulesets import CLASSIC, RULESETS, Ruleset

View = Mapping[str, Any]


def public_lines(view: View) -> list[str]:
    """What every viewer is shown, and can never change afterwards."""
    status, rules, shots = view["status"], view["rules"], view["shots"]
    started = status not in ("waiting", "placing")
    lines = [
        line("game", view["id"]),
        line("rules", rules.get("placement_seconds"), rules.get("turn_seconds")),
        line("rule set", rules.get("ruleset") or CLASSIC.name),
    ]
    if has_own_pace(view):
        lines.append(line("pace", rules["pace"]))
    for number, seat in enumerate(view["seats"]):
        if seat["bot"]:
            lines.append(line(f"seat {number}'s holder", "bot", seat["bot"]))
        elif seat["player"] or status != "waiting":
            lines.append(line(f"seat {number}'s holder", "player", _player_id(seat)))
        # A commitment that is due and absent is written down too, so that it cannot turn up later.
        if seat["commitment"] or seat["bot"] or started:
            lines.append(line(f"seat {number}'s commitment", seat["commitment"]))
    lines.append(line("seed commitment", view["seed_commitment"]))
    if started:
        lines.append(line("first shooter", view["first"]))
    lines += map(shot_line, shots)
    for number in (0, 1) if has_own_pace(view) else ():
        lines += _run_lines(number, run_of(view, number, ahead=status == "finished"))
    if unanswered := view.get("unanswered"):
        lines.append(aim_line(unanswered))
    if decision := view.get("decision"):
        lines.append(line("decision", decision["ending"], decision["winner"], len(shots)))
    if status == "finished":
        lines.append(line("ending", view["ending"], view["winner"], len(shots)))
    return lines


def ahead_lines(view: View) -> list[str]:
    """What `ahead_signature` covers: the viewer's whole run, while some of it is a secret."""
    you = view.get("you")
    if you is None or view["status"] == "finished" or not view["seats"][you].get("ahead"):
        return []
    return _run_lines(you, run_of(view, you))


def run_of(view: View, seat: int, *, ahead: bool = True) -> list[View]:
    """One seat's shots, in the order in which it fired them."""
    waiting = view["seats"][seat].get("ahead") if ahead else None
    return [*(shot for shot in view["shots"] if shot["seat"] == seat), *(waiting or ())]


def has_own_pace(view: View) -> bool:
    return view["rules"].get("pace") not in (None, "live")


def fleet_lines(view: View) -> list[str]:
    """The fleets that this viewer is shown, with those that a bot remembers."""
    lines = [
        line(f"seat {number}'s fleet", positions(seat["fleet"], ruleset_of(view)), seat["salt"])
        for number, seat in enumerate(view["seats"])
        if seat["fleet"]
    ]
    for number, seat in enumerate(view["seats"]):
        if isinstance(memory := seat.get("memory"), list):
            lines.append(line(f"seat {number}'s memory", len(memory)))
            for place, each in enumerate(memory, 1):
                fleet = positions(each["fleet"], ruleset_of(view))
                lines.append(line(f"seat {number}'s memory {place}", each.get("game"), fleet))
    return lines


def signed_lines(view: View) -> list[str]:
    """What a view's signature covers. A finished game adds its secrets and its times."""
    lines = public_lines(view)
    if view["status"] != "finished":
        return lines
    lines += [line("format", view["format"]), line("seed", view["seed"])]
    for number, seat in enumerate(view["seats"]):
        fleet = _signed_fleet(seat["fleet"], ruleset_of(view)) if seat["fleet"] else None
        kept = "sealed" if seat.get("sealed") else "open"
        details = _player_id(seat), fleet, seat["salt"], kept, seat.get("placed_by")
        lines.append(line(f"seat {number}", *details))
    lines.append(line("ended by", view.get("ended_by")))
    lines.append(line("times", *map(view.get, ("created_at", "started_at", "finished_at"))))
    fired = filter(None, [*view["shots"], view.get("unanswered")])
    lines += (f"time {shot['n']}: {shot.get('at') or '-'}" for shot in fired)
    for number, seat in enumerate(view["seats"]):
        for place, shot in enumerate(seat.get("ahead") or (), 1):
            lines.append(line(f"seat {number}'s time ahead {place}", shot.get("at")))
    return lines


def event_line(frame: View) -> str:
    """What the signature of a `shot` or `fired` frame covers."""
    return shot_line(frame["shot"]) if "shot" in frame else aim_line(frame)


def shot_line(shot: View) -> str:
    return f"shot {shot['n']}: {shot['seat']} {shot['square']} {answer_of(shot)}"


def aim_line(shot: View) -> str:
    return f"aim {shot['n']}: {shot['seat']} {shot['square']}"


def answer_of(shot: View) -> str:
    """For example "miss", or "sunk destroyer A10H"."""
    return " ".join(filter(None, (shot["result"], shot.get("ship"), shot.get("position"))))


def positions(fleet: View, ruleset: Ruleset) -> str:
    """A fleet line, with "-" for a ship that is not placed."""
    return ",".join(fleet.get(ship) or "-" for ship in ruleset.ships)


def line(subject: str, *values: object) -> str:
    return f"{subject}: " + " ".join("-" if value is None else str(value) for value in values)


def split(text: str) -> tuple[str, str]:
    subject, _, value = text.partition(": ")
    return subject, value


def printable(text: str) -> str:
    """A line as a verifier reads it, which is safe to show anywhere."""
    return re.sub("[^ -~]", "?", text)[:200]


def ruleset_of(view: View) -> Ruleset:
    return RULESETS.get(view["rules"].get("ruleset"), CLASSIC)


def _run_lines(seat: int, run: list[View]) -> list[str]:
    """A shot's place in its run is known as it is fired, though its `n` is not."""
    return [
        line(f"seat {seat}'s run {place}", shot["square"], answer_of(shot))
        for place, shot in enumerate(run, 1)
    ]


def _signed_fleet(fleet: View, ruleset: Ruleset) -> str:
    """A fleet line leaves out an extra ship, so one could be added to frame the site."""
    return positions(fleet, ruleset) if fleet.keys() <= ruleset.ships.keys() else "?"


def _player_id(seat: View) -> str | None:
    return seat["player"]["id"] if seat["player"] else None
