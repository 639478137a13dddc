"""Counts the games among many records. The twin of js/proof/copies.js."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain

from games.proof.lines import fleet_lines, public_lines, signed_lines
from games.proof.record import Record, is_restored
from games.proof.report import STATUSES, Finding, Report, Status, after_restore
from games.rules.i18n import gettext as _


@dataclass(slots=True)
class _Telling:
    """One way in which a game is told. Hashes, since an export may be very long."""

    number: int  # of the first record that tells it so
    play: bytes
    signed: bytes | None  # release 1.0 signed nothing, and its records say less
    status: Status = "holds"  # of its worst copy
    sound: bool = False  # whether some copy passes by itself, or might with a key
    restored: bool = False
    signer: str = ""  # the finding on its signature

    def is_like(self, other: "_Telling") -> bool:
        both_signed = self.signed and other.signed
        return self.play == other.play and (not both_signed or self.signed == other.signed)

    def worsen(self, status: Status) -> None:
        self.status = max(self.status, status, key=STATUSES.index)


class Tally:
    """Copies of one game count once, as the worst of them. Records that differ count apart."""

    def __init__(self) -> None:
        self.records = 0
        self._games: defaultdict[str, list[_Telling]] = defaultdict(list)
        self._refused: Counter[Status] = Counter()

    @property
    def counts(self) -> Counter[Status]:
        return self._refused + Counter(each.status for each in self._tellings())

    @property
    def signers(self) -> Counter[str]:
        """Who signed the games that passed."""
        passed = (each for each in self._tellings() if each.status in ("holds", "partial"))
        return Counter(each.signer or _("The record is not signed.") for each in passed)

    def add(self, report: Report) -> Report:
        """The report, with a finding more if an earlier record tells its game otherwise."""
        self.records += 1
        if not (record := report.record):
            self._refused[report.status] += 1
            return report
        tellings, new = self._games[record["id"]], _telling(record, self.records)
        own = next(filter(new.is_like, tellings), new)
        if own is new:
            tellings.append(new)
        own.restored |= is_restored(record)
        if report.status != "fails":  # a forgery says nothing against the true record
            own.sound = True
            if other := next((each for each in tellings if each.sound and each is not own), None):
                found = _difference(other.number, restored=own.restored or other.restored)
                other.worsen(found.status)
                report = replace(report, findings=(*report.findings, found))
        own.worsen(report.status)
        own.signer = next((f.text for f in report.findings if f.check == "signature"), own.signer)
        return report

    def _tellings(self) -> Iterator[_Telling]:
        return chain.from_iterable(self._games.values())


def _telling(record: Record, number: int) -> _Telling:
    def digest(lines: list[str]) -> bytes:
        return sha256("\n".join(lines).encode()).digest()

    signed = digest(signed_lines(record)) if record["signature"] else None
    return _Telling(number, digest([*public_lines(record), *fleet_lines(record)]), signed)


def _difference(number: int, *, restored: bool) -> Finding:
    text = _("Record %(number)s tells this same game differently.") % {"number": number}
    found = Finding("copies", "fails", text)
    return after_restore(found) if restored else found
