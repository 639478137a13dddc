"""Each seat fires its own run of shots, whenever it likes.

A shot does not depend on the opponent's, so the two runs merged in turn order are exactly the game
that turns would have given. A shot that is not yet due waits in its seat's `ahead`.
"""

from datetime import datetime

from games.rules import events
from games.rules.apply import apply
from games.rules.events import EVENT_BYTES, Shot
from games.rules.game import Game
from games.rules.i18n import gettext as _
from games.rules.refusal import Refusal


def fire(game: Game, seat: int, square: int, now: datetime) -> Game:
    if game.has_sunk_all(seat):
        raise Refusal(
            "wrong_status", _("You have sunk every ship. The rest is up to your opponent.")
        )
    told = game.runs.true_answer(game.seats[1 - seat].fleet, seat, square)
    shot = events.pack(Shot(0, seat, told, now), game.rules.ruleset)
    return _released(game.with_seat(seat, ahead=game.seats[seat].ahead + shot), now)


def _released(game: Game, now: datetime) -> Game:
    while (seat := game.turn) is not None and (ahead := game.seats[seat].ahead):
        due = events.unpack(ahead[:EVENT_BYTES], game.battle.shot_count + 1, game.rules.ruleset)
        game = apply(game.with_seat(seat, ahead=ahead[EVENT_BYTES:]), due, now)
    return game
