"""What an audit says."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from games.proof.record import Record
from games.rules.i18n import gettext as _

Check = Literal[
    "record",
    "fleets",
    "seed",
    "shots",
    "answers",
    "ending",
    "bot",
    "signature",
    "statements",
    "receipt",
]

# From best to worst.
Status = Literal[
    "holds",
    "partial",  # something could not be checked, and that is no fault of the record
    "doubtful",  # the receipt disagrees with the record, and proves nothing against it
    "unknown",  # cannot be checked, which is never a pass
    "unreadable",  # not a finished record
    "fails",
]
STATUSES: tuple[Status, ...] = get_args(Status)


class Finding(NamedTuple):
    """In English `text` is printable ASCII whatever the record held."""

    check: Check
    status: Status
    text: str
    shot: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    findings: tuple[Finding, ...]
    record: Record | None = None  # as it was read, if it could be

    @property
    def game_id(self) -> str | None:
        return self.record["id"] if self.record else None

    @property
    def status(self) -> Status:
        return max((finding.status for finding in self.findings), key=STATUSES.index)

    @property
    def ok(self) -> bool:
        """Whether every check of the record holds, and no receipt disproves it."""
        return self.status in ("holds", "partial", "doubtful")


def refused(status: Status, text: str) -> Report:
    """The report on something that could not be audited at all."""
    return Report((Finding("record", status, text),))


def seat_name(number: int) -> str:
    return _("seat %(number)s") % {"number": number}
