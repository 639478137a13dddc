import re
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from django.core.management.base import BaseCommand

from bots.replay import verify
from games.proof.record import Unreadable
from games.proof.report import STATUSES, Report, Status, refused
from games.proof.sources import read_records

EXIT_CODES: dict[Status, int] = {"fails": 1, "unreadable": 2, "unknown": 3}

# The mark beside a finding, and the verdict on a game whose worst finding it is.
WORDING: dict[Status, tuple[str, str]] = {
    "holds": ("ok", "verified"),
    "partial": ("not seen", "verified as far as can be checked"),
    "doubtful": ("IN DOUBT", "consistent, but not what the device sent"),
    "unknown": ("UNKNOWN", "cannot check"),
    "unreadable": ("REFUSED", "not a finished record"),
    "fails": ("FAILED", "FAILED"),
}
PROGRESS_EVERY = 500  # records, where standard error is not a terminal
MOST_UNREADABLE = 20  # the wrong file is refused quickly, however long it is


class Command(BaseCommand):
    help = (
        "Check finished games: the commitments, every answer, the ending and the bot's shots. "
        "Exits 0 if all hold, 1 if a check fails, 2 if the input is not a finished record, "
        "and 3 if it is in a format or against a bot that this version cannot check."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            metavar="FILE_OR_URL",
            help="a record, NDJSON of many, a game's page or API address, or - for standard input",
        )

    def handle(self, *args: Any, source: str, **options: Any) -> None:
        reports = _reports(source)
        first = list(islice(reports, 2)) or [refused("unreadable", "There is no record to check.")]
        if len(first) == 1:
            self.explain(first[0], "")
            worst = first[0].status
        else:
            worst = self.tally(chain(first, reports))
        if worst in EXIT_CODES:
            sys.exit(EXIT_CODES[worst])

    def tally(self, reports: Iterable[Report]) -> Status:
        """Explain only the records that need a look, and count the rest."""
        counts: Counter[Status] = Counter()
        for number, report in enumerate(reports, 1):
            counts[report.status] += 1
            if report.status not in ("holds", "partial"):
                self.show_progress("")
                self.explain(report, f"Record {number:,}: ")
            if self.stderr.isatty() or number % PROGRESS_EVERY == 0:
                self.show_progress(f"Records checked: {number:,}")
        self.show_progress("")
        for status in sorted(counts, key=STATUSES.index):
            self.say(f"{counts[status]:,} of {counts.total():,}: {WORDING[status][1]}", status)
        return max(counts, key=STATUSES.index)

    def explain(self, report: Report, prefix: str) -> None:
        if report.game_id is None:
            self.say(prefix + report.findings[0].text, report.status)
            return
        self.say(f"{prefix}Game {report.game_id}: {WORDING[report.status][1]}", report.status)
        for check, status, text, _ in report.findings:
            self.say(f"  {WORDING[status][0]:<8}  {check:<7}  {text}", status)

    def say(self, line: str, status: Status) -> None:
        styles = {"holds": self.style.SUCCESS, "partial": None, "fails": self.style.ERROR}
        # An error may quote a file name or a server, and neither may steer the terminal.
        self.stdout.write(re.sub("[^ -~]", "?", line), styles.get(status, self.style.WARNING))

    def show_progress(self, line: str) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"{line:<30}", str, ending="\r")
        elif line:
            self.stderr.write(line)


def _reports(source: str) -> Iterator[Report]:
    unreadable = 0
    try:
        for report in map(verify, read_records(source)):
            unreadable += report.status == "unreadable"
            if unreadable > MOST_UNREADABLE:
                raise Unreadable("Stopped: too much of this input is not finished records.")
            yield report
    except Unreadable as error:
        yield refused("unreadable", str(error))
