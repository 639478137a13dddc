"""Shots and their answers."""

from datetime import datetime

from games.rules import honesty, own_pace
from games.rules.apply import apply
from games.rules.board import SQUARE_NAMES
from games.rules.events import Fired, Shot
from games.rules.game import Game
from games.rules.i18n import gettext as _
from games.rules.moves.checks import require_status, require_undecided
from games.rules.observation import Answer, Result
from games.rules.placement import Placement
from games.rules.refusal import Refusal


def fire(game: Game, seat: int, square: int, n: int | None, now: datetime) -> Game:
    battle = game.battle
    match battle.event(n) if n else None:
        case Fired(seat=shooter, square=target) | Shot(seat=shooter, answer=Answer(target)):
            if (shooter, target) == (seat, square):
                return game
    if game.rules.pace == "own":
        require_status(game, "playing")
        if square in game.runs.fired_by(seat):
            raise _already_fired(square)
        return own_pace.fire(game, seat, square, now)
    upcoming = _require_next_shot(game, n)
    if battle.unanswered:
        raise Refusal("not_your_turn", _("The last shot has not been answered yet."))
    if (fault := battle.fault(upcoming, seat, square)) == "repeated":
        raise _already_fired(square)
    if fault:
        raise Refusal("not_your_turn", _("It is not your turn. Wait for the other side to fire."))
    fired = Fired(upcoming, seat, square, now)
    return apply(game, fired if game.seats[1 - seat].sealed else answered(game, fired), now)


def answer_shot(
    game: Game, seat: int, n: int, result: Result, sunk: Placement | None, now: datetime
) -> Game:
    """A sealed seat's answer to the shot that waits for one."""
    shot = game.battle.event(n)
    if isinstance(shot, Shot) and (shot.seat, *shot.answer[1:]) == (1 - seat, result, sunk):
        return game
    _require_next_shot(game, n)
    if not isinstance(shot, Fired) or shot.seat == seat:
        raise Refusal("not_your_turn", _("No shot is waiting for your answer."))
    told = Answer(shot.square, result, sunk)
    if result != "miss":
        honesty.require_possible(told, game.battle.known_to(shot.seat))
    return apply(game, Shot(n, shot.seat, told, shot.at), now)


def answered(game: Game, fired: Fired) -> Shot:
    """The shot with the answer that an open fleet owes it."""
    told = game.battle.true_answer(game.seats[1 - fired.seat].fleet, fired.seat, fired.square)
    return Shot(fired.n, fired.seat, told, fired.at)


def _already_fired(square: int) -> Refusal:
    detail = _("You have already fired at %(square)s. Choose another square.")
    return Refusal("already_fired", detail % {"square": SQUARE_NAMES[square]}, "square")


def _require_next_shot(game: Game, n: int | None) -> int:
    """The number of the next shot, if the battle goes on and `n` is no other."""
    require_status(game, "playing")
    require_undecided(game)
    upcoming = game.battle.shot_count + 1
    if n not in (None, upcoming):
        detail = _("The next shot is number %(n)s. Reload the game.") % {"n": upcoming}
        raise Refusal("stale_shot", detail, "n")
    return upcoming
