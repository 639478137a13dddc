"""Judging the answers of a sealed seat: by public facts at first, and by its fleet at the end."""

from games.rules.game import Game
from games.rules.i18n import gettext as _
from games.rules.observation import Answer, Observation, answer
from games.rules.refusal import Refusal


def require_possible(told: Answer, known: Observation) -> None:
    """Refuse a hit or a sinking that is plainly false. Other lies come out at the reveal."""
    if fault := _fault(told, known):
        raise Refusal("invalid", fault, "position" if told.sunk else "result")


def has_lied(game: Game, number: int) -> bool:
    """Whether this seat has revealed a fleet that contradicts one of its answers."""
    seat, fired = game.seats[number], 0
    if not (seat.sealed and seat.fleet):
        return False
    for shot in game.shots():
        if shot.seat != number:
            if answer(seat.fleet, fired, shot.answer.square) != shot.answer:
                return True
            fired |= 1 << shot.answer.square
    return False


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
