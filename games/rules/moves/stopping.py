"""Resignations, cancellations and clocks that run out."""

from datetime import datetime
from random import Random

from games.rules import endings
from games.rules.clock import deadline, mark_overdue, restart_clock
from games.rules.game import EndReason, Game
from games.rules.i18n import gettext as _
from games.rules.moves.checks import require_status, require_undecided
from games.rules.moves.placing import place_by_clock
from games.rules.outcome import Outcome
from games.rules.refusal import Refusal


def resign(game: Game, seat: int, now: datetime) -> Game:
    require_status(game, "waiting", "placing", "playing")
    if not game.decision:
        return endings.forfeit(game, seat, "resigned", now)
    # A loser's repeat must not cut short their own reveal, but a winner may give the win up.
    could_win = game.overturned or seat == game.decision.winner
    return endings.give_up_on_reveal(game, now) if could_win and seat == game.turn else game


def claim(game: Game, seat: int, now: datetime) -> Game:
    """End a game between friends in which the other seat's clock has run out."""
    if game.ended_by == 1 - seat and game.end_reason in ("timeout", "no_show"):
        return game
    require_status(game, "playing")
    if not game.overdue_since or game.turn == seat:
        raise Refusal("wrong_status", _("Your opponent's time has not run out."))
    return endings.forfeit(game, 1 - seat, "timeout", now)


def forfeit(game: Game, seat: int, reason: EndReason, now: datetime) -> Game:
    """The site resigns for a seat. A win that is decided stands, while it can still be proved."""
    if game.status == "finished":
        return game
    if not game.decision:
        return endings.forfeit(game, seat, reason, now)
    return resign(game, seat, now) if reason in ("banned", "deleted") else game


def cancel(game: Game, now: datetime, reason: EndReason = "host") -> Game:
    require_status(game, "waiting", "placing", "playing")
    require_undecided(game)
    return endings.finish(game.next_version(end_reason=reason), Outcome("cancelled"), now)


def call_off(game: Game, now: datetime) -> Game:
    """For either player of a restored game, whose lost moves may have given the fleets away."""
    if game.end_reason == "restored":
        return game
    if not game.restored:
        raise Refusal("wrong_status", _("Only a game restored from a backup can be called off."))
    return cancel(game, now, "restored")


def run_out(game: Game, now: datetime, chance: Random) -> Game:
    """What happens when `due_at` passes."""
    if game.due_at is None or now < game.due_at:
        return game
    if game.bot_on_turn:
        return restart_clock(game, now)
    if game.decision:
        return endings.give_up_on_reveal(game, now)
    if (turn := game.turn) is not None:
        if game.rules.claim and game.rules.turn_seconds and not game.overdue_since:
            return mark_overdue(game, now)
        return endings.forfeit(game, turn, "timeout", now)
    late = [number for number, seat in enumerate(game.seats) if not seat.commitment]
    if game.status == "waiting":
        return endings.finish(game.next_version(end_reason="expired"), endings.ABORTED, now)
    if game.rules.pace == "own" or not deadline(game):
        if len(late) == 1:
            return endings.forfeit(game, late[0], "no_show", now)
        return endings.finish(game.next_version(end_reason="no_show"), endings.ABORTED, now)
    return place_by_clock(game, late, now, chance)
