"""What an audit says."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from games.proof.record import Record, is_restored
from games.rules.i18n import gettext as _

Check = Literal[
    "record",
    "fleets",
    "seed",
    "shots",
    "answers",
    "ending",
    "memory",
    "bot",
    "luck",
    "signature",
    "details",
    "statements",
    "receipt",
    "copies",
]

# From best to worst.
Status = Literal[
    "holds",
    "partial",  # something could not be checked, and that is no fault of the record
    "doubtful",  # something disagrees with the record, and proves no fault in it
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

    @property
    def trusted(self) -> bool:
        """Whether its result may be stated: a trusted key signed it, and nothing disproves it."""
        signed = any(each[:2] == ("signature", "holds") for each in self.findings)
        alone = all(each.check != "copies" for each in self.findings)
        return signed and alone and self.status != "fails"

    @property
    def lacks_only_a_key(self) -> bool:
        faults = [each[:2] for each in self.findings if each.status not in ("holds", "partial")]
        return faults == [("signature", "unknown")]


def conflict(record: Record, found: Finding) -> Finding:
    """A restore undoes what the site had shown, so after one a conflict proves no ill will."""
    return after_restore(found) if is_restored(record) else found


def after_restore(found: Finding) -> Finding:
    reason = _(
        "The site says that it restored this game from a backup, "
        "which undoes whatever it had shown since."
    )
    return found._replace(status="doubtful", text=f"{found.text} {reason}")


def refused(status: Status, text: str) -> Report:
    """The report on something that could not be audited at all."""
    return Report((Finding("record", status, text),))


def seat_name(number: int) -> str:
    return _("seat %(number)s") % {"number": number}
