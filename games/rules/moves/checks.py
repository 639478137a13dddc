"""What several moves require of a game."""

from games.rules.game import Game, Status
from games.rules.i18n import gettext as _
from games.rules.refusal import Refusal


def require_status(game: Game, *statuses: Status) -> None:
    if game.status not in statuses:
        details = {
            "waiting": _("The game is still waiting for an opponent."),
            "placing": _("Ships are still being placed."),
            "playing": _("The game is under way."),
            "finished": _("The game is over."),
        }
        raise Refusal("wrong_status", details[game.status])


def require_undecided(game: Game) -> None:
    if game.decision:
        raise Refusal("wrong_status", _("The game is decided. Sealed fleets are being revealed."))
