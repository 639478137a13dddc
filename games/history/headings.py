"""The headings under which finished games are listed. Stored rows depend on their form."""

from itertools import product

from games.levels import level_of
from games.rules.game import BOT_SEAT, Game


def heading(player: str = "", winner: str = "", bot: str = "", ending: str = "") -> str:
    # A game's winner played in it, so asking for both is asking for the winner.
    return "/".join(("" if player == winner else player, winner, bot, ending))


def headings_of(game: Game) -> set[str]:
    """Each filter is either left out or set to something that is true of this game."""
    ids = [seat.player.id if seat.player else "" for seat in game.seats]
    winner = "" if game.winner is None else ids[game.winner]
    level = level_of(game.seats[BOT_SEAT].bot or "")
    choices = product(("", *ids), ("", winner), ("", level), ("", game.ending or ""))
    return {heading(*choice) for choice in choices}
