from games.keys.keyring import keyring
from games.now import now
from games.rules.game import Game
from games.rules.view import Json, view


def unsigned_view(game: Game, viewer_id: str | None) -> Json:
    return view(game, game.seat_of(viewer_id), now())


def signed_view(game: Game, viewer_id: str | None) -> Json:
    """The game as the API gives it to this player, or to a stranger."""
    return keyring.sign_view(unsigned_view(game, viewer_id))
