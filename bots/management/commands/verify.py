import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from django.core.management.base import BaseCommand

from bots.replay import verify
from games.proof.fields import Unreadable
from games.proof.report import STATUSES, Report, Status, refused
from games.proof.sources import fetch_keys, read_records
from games.proof.summary import summary
from games.rules.board import tidy

EXIT_CODES: dict[Status, int] = {"fails": 1, "unreadable": 2, "unknown": 3}

# The mark beside a finding, and the verdict on a game whose worst finding it is.
WORDING: dict[Status, tuple[str, str]] = {
    "holds": ("ok", "verified"),
    "partial": ("not seen", "verified as far as can be checked"),
    "doubtful": ("IN DOUBT", "consistent, but the receipt's holder disagrees"),
    "unknown": ("UNKNOWN", "cannot check"),
    "unreadable": ("REFUSED", "not a finished record"),
    "fails": ("FAILED", "FAILED"),
}
JOINERS = "\u200c\u200d"  # invisible, but part of some names
PROGRESS_EVERY = 500  # records, where standard error is not a terminal
MAX_UNREADABLE = 20  # the wrong file is refused quickly, however long it is


class Command(BaseCommand):
    help = (
        "Check finished games: the commitments, every answer, the ending, the bot's shots and "
        "the signatures. Exits 0 if all hold, 1 if a check fails, 2 if the input is not a finished "
        "record, and 3 if it has a format, a rule set or a bot that this version cannot check."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            metavar="FILE_OR_URL",
            help="a file of one record or many, a game's link, or - for standard input",
        )
        parser.add_argument(
            "--key",
            action="append",
            type=_public_key,
            metavar="HEX",
            help="require a signature by this public key (give it again for each other key)",
        )
        parser.add_argument(
            "--site", metavar="URL", help="require a signature by a key that this site lists"
        )

    def handle(self, *args: Any, source: str, **options: Any) -> None:
        reports = _reports(source, options["key"], options["site"])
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
        signers: Counter[str] = Counter()
        for number, report in enumerate(reports, 1):
            counts[report.status] += 1
            if report.ok:
                signed = (each.text for each in report.findings if each.check == "signature")
                signers[next(signed, "The record is not signed.")] += 1
            if report.status not in ("holds", "partial"):
                self.show_progress("")
                self.explain(report, f"Record {number:,}: ")
            if self.stderr.isatty() or number % PROGRESS_EVERY == 0:
                self.show_progress(f"Records checked: {number:,}")
        self.show_progress("")
        for status in sorted(counts, key=STATUSES.index):
            self.say(f"{counts[status]:,} of {counts.total():,}: {WORDING[status][1]}", status)
        for text, count in signers.most_common():
            self.say(f"  {count:,} that passed: {text}", "partial")
        return max(counts, key=STATUSES.index)

    def explain(self, report: Report, prefix: str) -> None:
        if report.record is None:
            self.say(prefix + report.findings[0].text, report.status)
            return
        self.say(f"{prefix}Game {report.game_id}: {WORDING[report.status][1]}", report.status)
        for line in summary(report.record):
            self.say(f"  {line}", "partial")
        for check, status, text, _ in report.findings:
            self.say(f"  {WORDING[status][0]:<8}  {check:<10}  {text}", status)

    def say(self, line: str, status: Status) -> None:
        styles = {"holds": self.style.SUCCESS, "partial": None, "fails": self.style.ERROR}
        # A line may quote a player, a file name or a server, and none may steer the terminal.
        line = "".join(each if each.isprintable() or each in JOINERS else "?" for each in line)
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        line = line.encode(encoding, "replace").decode(encoding)
        self.stdout.write(line, styles.get(status, self.style.WARNING))

    def show_progress(self, line: str) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"{line:<30}", str, ending="\r")
        elif line:
            self.stderr.write(line)


def _public_key(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", key := tidy(text).lower()):
        raise ArgumentTypeError("a key is 64 hex digits, as a site lists them at /api/v1/keys/")
    return key


def _reports(source: str, keys: list[str] | None, site: str | None) -> Iterator[Report]:
    unreadable = 0
    try:
        if site is not None:
            keys = [*(keys or ()), *fetch_keys(site)]
        for record in read_records(source):
            report = verify(record, keys, any_key=True)
            unreadable += report.status == "unreadable"
            if unreadable > MAX_UNREADABLE:
                raise Unreadable("Stopped: too much of this input is not finished records.")
            yield report
    except Unreadable as error:
        yield refused("unreadable", str(error))
