from django.dispatch import Signal

# Sent inside the transaction, with `before`, which is None for a new game, and `after`.
# An ordinary shot or answer that is stored from memory sends none.
game_stored = Signal()
