"""The answers of a sealed seat that public facts rule out."""

from games.rules.i18n import gettext as _
from games.rules.observation import Answer, Observation
from games.rules.refusal import Refusal


def require_possible(told: Answer, known: Observation) -> None:
    """Refuse a hit or a sinking that is plainly false. Other lies come out at the reveal."""
    if fault := _fault(told, known):
        raise Refusal("invalid", fault, "position" if told.sunk else "result")


def _fault(told: Answer, known: Observation) -> str | None:
    ruleset, shot, sunk = known.ruleset, 1 << told.square, told.sunk
    if shot & ruleset.blocked_by(known.sunk):
        return _("That square touches a sunk ship, so the answer must be a miss.")
    if sunk and sunk.ship not in known.afloat:
        return _("That ship has sunk already.")
    if sunk and sunk.mask & ~known.open_hits != shot:
        return _("A sunk ship covers this square, and all its other squares have been hit.")
    after = known.after(told)
    if sunk and after.open_hits & ruleset.blocked_by([sunk]):
        return _("That ship would touch another that has been hit.")
    if after.open_hits.bit_count() > sum(ruleset.ships[ship] - 1 for ship in after.afloat):
        return _("The ships that are left could not have so many hits and stay afloat.")
    return None
