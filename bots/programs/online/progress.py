"""What `fairwater play` prints, and the score that it keeps."""

import sys
from collections import Counter
from pathlib import Path
from typing import TextIO

from bots.programs.process import ProgramFailure, printable
from games.proof.report import Report
from games.rules.view import Json

PODIUM = 3
VERDICTS = {"holds": "Verified", "partial": "Verified", "doubtful": "IN DOUBT"}


class Progress:
    def __init__(self, site: str) -> None:
        self.expected: int | None = None  # how many games, if that is known
        self.has_failed = False  # a check, that is
        self.has_skipped = False
        self._site = site
        self._results: Counter[str] = Counter()
        self._said: set[str] = set()

    def say(self, line: str) -> None:
        _write(line, sys.stdout)

    def say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            self.say(line)

    def warn(self, line: str) -> None:
        _write(line, sys.stderr)

    def seen(self, view: Json) -> None:
        link, you = self._link(view["id"]), view["you"]
        if view["status"] == "waiting":
            self.say_once(f"Waiting for an opponent at {link}")
            return
        self.say_once(f"Playing {_name(view['seats'][1 - you])} at {link}")
        if view["seats"][you]["commitment"] and not view["seats"][you]["sealed"]:
            self.say_once(f"The fleet at {link} was placed without this program, so is not sealed.")

    def finished(self, game_id: str, view: Json, report: Report, saved: Path) -> None:
        if record := report.record:
            you, winner, ending = view["you"], record["winner"], record["ending"]
            result = "No result" if winner is None else "Won" if winner == you else "Lost"
            self._results[result] += 1
            count = "/".join(str(each) for each in (self._results.total(), self.expected) if each)
            shots = sum(shot["seat"] == you for shot in record["shots"])
            verdict = VERDICTS.get(report.status, "NOT VERIFIED")
            self.say(
                f"[{count}] {result} against {_name(view['seats'][1 - you])}: {ending}, after "
                f"{shots} of its shots. {verdict}. {self._link(game_id)}"
            )
        if faults := [each for each in report.findings if each.status not in ("holds", "partial")]:
            self.has_failed |= not report.ok
            for finding in faults:
                self.warn(f"  {finding.text}")
            self.warn(f"  The record and its receipt are in {saved}")

    def forfeited(self, game_id: str, failure: ProgramFailure) -> None:
        for line in str(failure).splitlines():
            self.warn(line)
        self.warn(f"It forfeits {self._link(game_id)} and is started afresh for the next game.")

    def cheated(self, game_id: str, violation: str, *, is_over: bool) -> None:
        self.has_failed = True
        self.warn(f"Stopped playing {self._link(game_id)}: the site {violation}.")
        if not is_over:
            self.warn("  Once that game is over, play its link to check it against what was seen.")

    def skipped(self, game_id: str, reason: str) -> None:
        self.has_skipped = True
        self.warn(f"Cannot play {self._link(game_id)}: {reason}.")

    def standings(self, tournament: Json, own: Json) -> None:
        self.say(f"{tournament['name']} is over.")
        for number, row in enumerate(tournament["standings"]):
            if number < PODIUM or row is own:
                place, score = row["rank"] or "-", f"won {row['wins']}, lost {row['losses']}"
                self.say(f"{place:>4}  {_name(row)}{' (you)' * (row is own)}: {score}")

    def summarise(self) -> None:
        if (games := self._results.total()) > 1:
            self.say(f"Won {self._results['Won']} and lost {self._results['Lost']} of {games}.")

    def _link(self, game_id: str) -> str:
        return f"{self._site}/g/{game_id}"


def _name(holder: Json) -> str:
    if holder["player"]:
        return str(holder["player"]["name"] or "a former player")
    return str(holder["bot"] or "nobody")


def _write(line: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(printable(line).encode(encoding, "replace").decode(encoding), file=stream, flush=True)
