"""What happens to a player that their games and their history must follow.

Each is sent with `player_id`, outside any transaction.
"""

from django.dispatch import Signal

renamed = Signal()
labelled = Signal()  # with `program`, which a moderator has changed
deactivated = Signal()  # with `reason`, "banned" or "deleted": their games must end
erasing = Signal()  # being deleted, so all that is kept about them must go; may be sent twice
deleted = Signal()
collecting_data = Signal()  # each receiver returns a dictionary to add to their data download

# Sent with `old_key` and `new_key` instead, just before the old session is deleted.
session_renewed = Signal()
