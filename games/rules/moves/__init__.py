"""Every way a game can change.

Each move returns the next game, or the very same object if the move was a harmless repeat, or
raises a `Refusal`. The order of the checks in a move is the order of precedence of their codes.
"""

from games.rules.moves.firing import answer_shot, fire
from games.rules.moves.placing import confirm, save_draft, seal
from games.rules.moves.seating import (
    arrive,
    create,
    decline,
    join,
    move_to_own_pace,
    offer_rematch,
    withdraw_rematch,
)
from games.rules.moves.stopping import call_off, cancel, claim, forfeit, resign, run_out

__all__ = [
    "answer_shot",
    "arrive",
    "call_off",
    "cancel",
    "claim",
    "confirm",
    "create",
    "decline",
    "fire",
    "forfeit",
    "join",
    "move_to_own_pace",
    "offer_rematch",
    "resign",
    "run_out",
    "save_draft",
    "seal",
    "withdraw_rematch",
]
