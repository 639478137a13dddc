"""A ban, with all that may go with it. Call outside any transaction. Safe to repeat."""

from games.history.refunds import refund_victims
from games.ids import new_id
from games.players import accounts
from games.players.models import Player
from rooms.moderation.models import Report
from rooms.tournaments import commands as tournaments
from rooms.tournaments.models import Tournament


def ban(player: Player, reason: str, *, replace_names: bool, refund: bool) -> int:
    """Says how many games were refunded. A cheat who has deleted their account still owes those."""
    if player.name is not None:
        accounts.ban(player, reason)
        if replace_names:
            # At random, or they could have registered it beforehand to keep their own.
            accounts.rename_as_host(player, f"Player {new_id()[:6]}")
    if replace_names:
        for tournament in Tournament.objects.filter(organiser=player):
            tournaments.remove_name(tournament.id)
    refunded = refund_victims(player.id) if refund else 0
    Report.objects.filter(player=player).close()
    return refunded
