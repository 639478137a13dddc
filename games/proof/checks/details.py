"""The names and the like are as the site gave them with this record."""

from games.proof.details import bound_lines
from games.proof.lines import View
from games.proof.record import Record
from games.proof.report import Finding
from games.proof.signing import is_valid
from games.rules.i18n import gettext as _


def check_details(record: Record, view: View) -> Finding | None:
    """`view` is the record as it was written. With no finding, its details are unsigned."""
    first, second = record["signature"], record["details_signature"]
    if not (first and second):
        return None
    lines = bound_lines(view, first["value"])
    if second["key"] == first["key"] and is_valid(second, record["id"], lines, "details"):
        text = _("The same key signed the names, the ratings and the other details.")
        return Finding("details", "holds", text)
    text = _("The names, the ratings or other details are not those that were signed.")
    return Finding("details", "fails", text)
