"""What an audit says."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

Check = Literal["record", "fleets", "seed", "shots", "ending", "bot", "receipt"]

# From best to worst.
Status = Literal[
    "holds",
    "partial",  # the receipt is silent on this
    "doubtful",  # the record is not what the device sent, which has honest causes too
    "unknown",  # cannot be checked, which is never a pass
    "unreadable",  # not a finished record
    "fails",
]
STATUSES: tuple[Status, ...] = get_args(Status)


class Finding(NamedTuple):
    """`text` is printable ASCII whatever the record held, so it is safe on a terminal."""

    check: Check
    status: Status
    text: str
    shot: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    findings: tuple[Finding, ...]
    game_id: str | None = None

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
