"""What `fairwater play` prints, and the score that it keeps."""

import sys
from pathlib import Path
from typing import TextIO

from bots.programs.process import ProgramFailure, printable
from games.proof.report import Report
from games.rules.view import Json

PODIUM = 3
VERDICTS = {"holds": "Verified", "partial": "Verified", "doubtful": "IN DOUBT"}
# For each `end_reason` that says more than the ending does. It is the site's word.
REASONS = {
    "no_show": "{who} never came",
    "left": "{who} left the tournament",
    "removed": "{who} was removed by the organiser",
    "banned": "{who} was banned",
    "deleted": "{who} deleted the account",
    "declined": "the challenge was declined",
    "expired": "nobody took it up",
    "paired_elsewhere": "the search was withdrawn for another game",
    "moved": "it moved to the players' own pace",
    "stopped": "the tournament was stopped",
    "host": "cancelled by the host",
    "restored": "called off after a restore",
}


class Progress:
    def __init__(self, site: str) -> None:
        self.expected: int | None = None  # how many games, if that is known
        self.has_failed = False  # a check, that is
        self.skipped: set[str] = set()
        self.earlier: set[str] = set()  # games that another run played, which do not count
        self._site = site
        self._results: dict[str, str] = {}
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
        if view["decision"]:
            return
        if view.get("restored"):
            self.say_once(f"The site has restored {link} from a backup, so it is unrated.")
        if view["status"] == "waiting":
            self.say_once(f"Waiting for an opponent at {link}")
            return
        self.say_once(f"Playing {_name(view['seats'][1 - you])} at {link}")
        if view.get("held_for") == 1 - you:
            self.say_once(f"The opponent at {link} is away, and no clock runs until they are back.")
        if view["seats"][you]["commitment"] and not view["seats"][you]["sealed"]:
            self.say_once(f"The fleet at {link} was placed without this program, so is not sealed.")

    def decided(self, view: Json) -> None:
        decision = view["decision"]
        result = "Won" if decision["winner"] == view["you"] else "Lost"
        self.say_once(
            f"{self._score(view, result, decision['ending'])} Not final until the other "
            f"fleet is revealed: this run or a later one saves the proof. {self._link(view['id'])}"
        )

    def finished(self, game_id: str, view: Json, report: Report, saved: Path) -> None:
        if record := report.record:
            winner = record["winner"]
            result = "No result" if winner is None else "Won" if winner == view["you"] else "Lost"
            if view.get("tournament") and view.get("end_reason") == "no_show" and winner is None:
                result = "Lost"  # as the other does
            if not report.trusted:
                result = "No proved result"
            score = self._score(view, result, record["ending"])
            verdict = VERDICTS.get(report.status, "NOT VERIFIED")
            self.say(f"{score} {verdict}. {self._link(game_id)}")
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

    def called_off(self, game_id: str) -> None:
        self.say_once(
            f"Calling off {self._link(game_id)}: the site was restored from a backup, and the game "
            "cannot go on fairly."
        )

    def declined(self, game_id: str, reason: str) -> None:
        self.say(f"Declined the challenge at {self._link(game_id)}: {reason}.")

    def skip(self, game_id: str, reason: str) -> None:
        self.skipped.add(game_id)
        self.warn(f"Cannot play {self._link(game_id)}: {reason}.")

    def standings(self, tournament: Json, own: Json) -> None:
        self.say(f"{tournament['name']} is over.")
        for number, row in enumerate(tournament["standings"]):
            if number < PODIUM or row is own:
                place, score = row["rank"] or "-", f"won {row['wins']}, lost {row['losses']}"
                self.say(f"{place:>4}  {_name(row)}{' (you)' * (row is own)}: {score}")

    def summarise(self) -> None:
        if len(results := list(self._results.values())) > 1:
            self.say(
                f"Won {results.count('Won')} and lost {results.count('Lost')} of {len(results)}."
            )

    def _score(self, view: Json, result: str, ending: str) -> str:
        count, you = "earlier", view["you"]
        if view["id"] not in self.earlier:
            self._results[view["id"]] = result
            number = list(self._results).index(view["id"]) + 1
            count = "/".join(str(each) for each in (number, self.expected) if each)
        if reason := REASONS.get(str(view.get("end_reason"))):
            ended_by = view.get("ended_by")
            who = _name(view["seats"][ended_by]) if ended_by in (0, 1) else "the players"
            ending += f" ({reason.format(who=who)})"
        fired = sum(shot["seat"] == you for shot in view["shots"])
        rival = _name(view["seats"][1 - you])
        return f"[{count}] {result} against {rival}: {ending}, after {fired} of its shots."

    def _link(self, game_id: str) -> str:
        return f"{self._site}/g/{game_id}"


def _name(holder: Json) -> str:
    if holder["player"]:
        return str(holder["player"]["name"] or "a former player")
    return str(holder["bot"] or "nobody")


def _write(line: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(printable(line).encode(encoding, "replace").decode(encoding), file=stream, flush=True)
